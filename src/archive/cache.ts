import { randomUUID } from "node:crypto";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { ExovetError, messageOf } from "../base/errors.ts";
import { cachePath } from "../base/package.ts";

/** Another layout takes another folder, so that versions never meet each other's files. */
const LAYOUT = "archive-v1";

/** Whether a name from an archive is a plain file name, which cannot lead out of its folder. */
export function isPlainName(name: string): boolean {
  return /^\w[\w.+-]{0,199}$/.test(name);
}

export function archivePath(...names: string[]): string {
  const unsafe = names.find((name) => !isPlainName(name));
  if (unsafe !== undefined) throw new ExovetError("environment", `"${unsafe.slice(0, 80)}" is not a plain file name.`);
  return cachePath(LAYOUT, ...names);
}

/** Stores content that has been checked. It appears whole or not at all. */
export function store(path: string, content: Uint8Array | string): string {
  const temporary = `${path}.${randomUUID()}.part`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    try {
      writeFileSync(temporary, content, { flush: true });
      renameSync(temporary, path);
    } finally {
      rmSync(temporary, { force: true });
    }
    return path;
  } catch (cause) {
    const advice = "Set EXOVET_CACHE to a folder with room that you can write to.";
    throw new ExovetError("environment", `Cannot write ${path} (${messageOf(cause)}). ${advice}`, { cause });
  }
}
