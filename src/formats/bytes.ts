import { closeSync, createReadStream, openSync, readFileSync, readSync, statSync } from "node:fs";
import { ExovetError, messageOf } from "../base/errors.ts";
import { checkLimit, LIMITS, limitError } from "../base/limits.ts";
import { requireModule } from "../base/package.ts";

/** A file's content. The name serves messages only, and is never opened. */
export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

export const STANDARD_INPUT = "-";

const ANY_COMPRESSION_BYTES = 64_000_000;

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "there is no such file or folder",
  EACCES: "permission is denied",
  EISDIR: "it is a folder, not a file",
};

/** Runs a file system call, and words its failure for the user. */
export function onPath<Result>(path: string, action: () => Result): Result {
  try {
    return action();
  } catch (cause) {
    if (cause instanceof ExovetError) throw cause;
    const reason = CAUSES[(cause as NodeJS.ErrnoException).code ?? ""] ?? messageOf(cause);
    throw new ExovetError("input", `Cannot read ${path}: ${reason}.`, { cause });
  }
}

/** Reads a file or a pipe, or standard input for "-". */
export async function readBytes(path: string): Promise<NamedBytes> {
  if (path === STANDARD_INPUT) return { name: "standard input", bytes: await drain(process.stdin, "Standard input") };
  const bytes = onPath(path, () => {
    const status = statSync(path);
    checkLimit("fileBytes", status.size, path);
    return status.isFile() || status.isDirectory() ? readFileSync(path) : null;
  });
  return { name: path, bytes: bytes ?? (await drain(createReadStream(path), path)) };
}

/** Collects a stream, up to the limit on a file. */
export async function drain(stream: AsyncIterable<Uint8Array>, name: string): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    checkLimit("fileBytes", size, name);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks, size);
}

/** Reads the start of a file, decompressed as far as it goes. */
export function readHead(path: string, size: number): Buffer {
  const buffer = Buffer.allocUnsafe(size);
  const head = onPath(path, () => {
    const descriptor = openSync(path, "r");
    try {
      return buffer.subarray(0, readSync(descriptor, buffer));
    } finally {
      closeSync(descriptor);
    }
  });
  return isGzip(head) ? gunzip(head, path, { finishFlush: zlib().constants.Z_SYNC_FLUSH }) : head;
}

/** The file's content as a Buffer, decompressed if it is gzipped, to at most `mostBytes`. */
export function unpack({ name, bytes }: NamedBytes, mostBytes: number = LIMITS.decompressedBytes.most): Buffer {
  checkLimit("fileBytes", bytes.length, name);
  let content = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (isGzip(content)) {
    // The trailer states the size, so one buffer does. A damaged trailer must not ask for more than is plausible.
    const stated = content.readUInt32LE(content.length - 4);
    const chunkSize = Math.max(1 << 14, Math.min(stated + 1, 16 * content.length, mostBytes));
    content = gunzip(content, name, { chunkSize, maxOutputLength: mostBytes });
  }
  if (content.length === 0) throw new ExovetError("input", `${name} is empty.`);
  if (isGzip(content)) throw new ExovetError("input", `${name} is gzipped twice. Decompress it once first.`);
  return content;
}

export function startsWith(bytes: Buffer, signature: string): boolean {
  return bytes.toString("latin1", 0, signature.length) === signature;
}

const isGzip = (bytes: Buffer): boolean => bytes.length > 4 && startsWith(bytes, "\x1f\x8b");

// Plain files should not pay for loading zlib.
const zlib = (): typeof import("node:zlib") => requireModule("node:zlib");

export function gunzip(bytes: Uint8Array, name: string, options: import("node:zlib").ZlibOptions = {}): Buffer {
  // Measurements hardly compress tenfold, so a file that does far better is stopped long before the limit on size.
  const plausible = Math.max(ANY_COMPRESSION_BYTES, LIMITS.compression.most * bytes.length);
  const mostBytes = options.maxOutputLength ?? LIMITS.decompressedBytes.most;
  try {
    return zlib().gunzipSync(bytes, { ...options, maxOutputLength: Math.min(plausible, mostBytes) });
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") {
      throw plausible < mostBytes ? limitError("compression", name) : limitError("decompressedBytes", name, mostBytes);
    }
    const problem = `${name} is a damaged or cut-short gzip file (${messageOf(cause)}). Download or copy it again.`;
    throw new ExovetError("input", problem, { cause });
  }
}
