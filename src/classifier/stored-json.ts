import { readFileSync } from "node:fs";
import type { z } from "zod";
import { ExovetError, messageOf } from "../base/errors.ts";
import { onPath } from "../formats/bytes.ts";

/** Reads a JSON file of ours, whose `formatVersion` may be at most `newestVersion`. */
export function readStoredJson<Schema extends z.ZodType>(
  path: string,
  schema: Schema,
  newestVersion: number,
): z.output<Schema> {
  const text = onPath(path, () => readFileSync(path, "utf8"));
  let content: { formatVersion?: number } | null;
  try {
    content = JSON.parse(text);
  } catch (cause) {
    throw new ExovetError("input", `${path} is not JSON: ${messageOf(cause)}`, { cause });
  }
  if ((content?.formatVersion ?? 0) > newestVersion) {
    const versions = `format version ${content?.formatVersion}, and this exovet-fast reads up to ${newestVersion}`;
    throw new ExovetError("input", `${path} has ${versions}. Update exovet-fast.`);
  }
  const parsed = schema.safeParse(content);
  if (parsed.success) return parsed.data;
  const [{ path: field, message }] = parsed.error.issues;
  throw new ExovetError("input", `${path} cannot be used: ${field.join(".") || "its content"}: ${message}`);
}
