import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { deserialize, serialize } from "node:v8";
import { ExovetError } from "../base/errors.ts";
import { onPath } from "../formats/bytes.ts";

const FORMAT_VERSION = 1;

/** An interruption leaves the old file or the new one, never a part. */
export function writeWhole(path: string, content: Uint8Array | string): void {
  onPath(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.partial`, content);
    renameSync(`${path}.partial`, path);
  });
}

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
