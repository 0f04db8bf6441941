import { ExovetError } from "../base/errors.ts";
import { readHead } from "../formats/bytes.ts";
import { isFits } from "../formats/fits.ts";
import { FitsHeader } from "../formats/fits-header.ts";
import { parseTable } from "../formats/table.ts";
import { missionInHeader } from "./star.ts";
import { starIdInFileName, starIdInHeader } from "./star-id.ts";
import { starIdInColumn } from "./star-table.ts";

const HEAD_BYTES = 24_000;

/** The star that a file is of, from its first bytes or else its name. Null where neither says, or it cannot be read. */
export async function identifyFile(path: string): Promise<string | null> {
  try {
    const head = readHead(path, HEAD_BYTES);
    const table = isFits(head)
      ? null
      : await parseTable({ name: path, bytes: head.subarray(0, head.lastIndexOf(10) + 1) });
    const keywords = table?.keywords ?? new FitsHeader(head.toString("latin1", 0, HEAD_BYTES));
    const id = starIdInHeader(keywords, missionInHeader(keywords)) ?? (table && starIdInColumn(table));
    return id ?? starIdInFileName(path);
  } catch (error) {
    // Reading the file in earnest reports what is wrong with it.
    if (error instanceof ExovetError) return starIdInFileName(path);
    throw error;
  }
}
