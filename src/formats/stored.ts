import { readFileSync } from "node:fs";
import type * as z from "zod";
import { ExovetError } from "../base/errors.ts";
import { onPath } from "./bytes.ts";

/** Reads one of our JSON files. `kind` is what it should be, as in "a saved clustering". */
export function readVersionedJson<Schema extends z.ZodType>(
  path: string,
  schema: Schema,
  knownVersion: number,
  kind: string,
): z.output<Schema> {
  const text = onPath(path, () => readFileSync(path, "utf8"));
  let content: { formatVersion?: unknown } | null;
  try {
    content = JSON.parse(text.trim());
  } catch (cause) {
    throw new ExovetError("input", `${path} is not ${kind}: it is not JSON.`, { cause });
  }
  if (Number(content?.formatVersion) > knownVersion) {
    throw new ExovetError("input", `${path} was made by a newer exovet-fast. Upgrade to use it.`);
  }
  const parsed = schema.safeParse(content);
  if (parsed.success) return parsed.data;
  const [{ path: place, message }] = parsed.error.issues;
  throw new ExovetError("input", `${path} is not ${kind} (${[...place, message].join(": ")}).`);
}
