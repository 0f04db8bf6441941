import { existsSync, readFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { ExovetError } from "../base/errors.ts";
import { writeWhole } from "../formats/write.ts";

const FORMAT_VERSION = 1;

export function saveCheckpoint(path: string, state: object): void {
  writeWhole(path, serialize({ formatVersion: FORMAT_VERSION, state }));
}

export function loadCheckpoint<State>(path: string): State | undefined {
  if (!existsSync(path)) return undefined;
  let saved: { formatVersion: number; state: State };
  try {
    saved = deserialize(readFileSync(path));
  } catch (cause) {
    throw new ExovetError("input", `${path} is a damaged checkpoint. Delete it to train that network afresh.`, {
      cause,
    });
  }
  if (saved.formatVersion > FORMAT_VERSION) {
    throw new ExovetError(
      "input",
      `${path} is a checkpoint of a newer exovet-fast. Update, or delete it to start afresh.`,
    );
  }
  return saved.state;
}
