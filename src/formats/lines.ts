import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { onPath } from "./bytes.ts";

/** A text file's lines, for one too large to hold. A name that ends in .gz is decompressed. */
export async function* linesOf(path: string): AsyncIterable<string> {
  const file = createReadStream(path);
  const input = path.endsWith(".gz") ? pipeline(file, createGunzip(), () => {}) : file;
  try {
    yield* createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY });
  } catch (cause) {
    onPath(path, () => {
      throw cause;
    });
  } finally {
    file.destroy();
  }
}
