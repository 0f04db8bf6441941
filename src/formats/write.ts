import { closeSync, mkdirSync, openSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { ExovetError, messageOf } from "../base/errors.ts";
import { readHead } from "./bytes.ts";

const HEAD_BYTES = 4096;

type Chunk = Uint8Array | string;

function writeChunks(path: string, content: Chunk | Iterable<Chunk>): void {
  const descriptor = openSync(path, "w");
  try {
    for (const chunk of typeof content === "string" || content instanceof Uint8Array ? [content] : content) {
      writeFileSync(descriptor, chunk);
    }
  } finally {
    closeSync(descriptor);
  }
}

/** An interruption leaves the old file or the new one, never a part. */
export function writeWhole(path: string, content: Chunk | Iterable<Chunk>): void {
  try {
    const status = statSync(path, { throwIfNoEntry: false });
    // A pipe or a device must be written to, not replaced.
    if (status && !status.isFile()) writeChunks(path, content);
    else replaceFile(status ? realpathSync(path) : path, content);
  } catch (cause) {
    throw new ExovetError("input", `Cannot write ${path}: ${messageOf(cause)}.`, { cause });
  }
}

function replaceFile(path: string, content: Chunk | Iterable<Chunk>): void {
  mkdirSync(dirname(path), { recursive: true });
  const partial = `${path}.${process.pid}.partial`;
  try {
    writeChunks(partial, content);
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}

/** Call it before a job starts, so that a slip of the hand cannot replace the job's own input. */
export function refuseToOverwrite(output: string | undefined, inputs: readonly (string | undefined)[]): void {
  const identity = (path: string | undefined): string | undefined => {
    const status = path === undefined ? undefined : statSync(path, { throwIfNoEntry: false });
    return status?.isFile() ? `${status.dev}:${status.ino}` : undefined;
  };
  if (identity(output) && inputs.map(identity).includes(identity(output))) {
    throw new ExovetError("usage", `${output} is an input, and writing there would replace it. Name another file.`);
  }
}

/** Call it before a job starts. A rerun may replace its own output, known by how it starts, but nothing of the user's. */
export function refuseForeignFile(output: string | undefined, isOwn: (head: string) => boolean): void {
  const status = output === undefined ? undefined : statSync(output, { throwIfNoEntry: false });
  if (output === undefined || !status?.isFile() || status.size === 0) return;
  if (isOwn(readHead(output, HEAD_BYTES).toString())) return;
  const advice = "Move it, or name another file.";
  throw new ExovetError("input", `This would replace ${output}, which is not as exovet-fast wrote it. ${advice}`);
}
