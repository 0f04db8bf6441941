import { ExovetError } from "../base/errors.ts";
import { type NamedBytes, readBytes, startsWith, unpack } from "./bytes.ts";
import type { Table } from "./columns.ts";
import { FitsFile, isFits } from "./fits.ts";

export type { Aliases, BadCellHandler, Table } from "./columns.ts";

// JSON, HTML and VOTable, which would otherwise be taken for columns of words.
const MARKUP = /^\s*(?:<[?!]|<html|<votable|\[?\s*\{\s*")/i;

/**
 * Reads a table of any supported format, gzipped or not; "-" is standard input.
 *
 * @example
 * const table = await readTable("koi.csv");
 * const periods = table.numbers(["koi_period", "Period (days)"]);
 */
export async function readTable(path: string): Promise<Table> {
  return parseTable(await readBytes(path));
}

export async function parseTable(file: NamedBytes): Promise<Table> {
  const bytes = unpack(file);
  if (isFits(bytes)) return new FitsFile(bytes, file.name).firstTable();
  if (startsWith(bytes, "PAR1")) return (await import("./parquet-table.ts")).parseParquet(bytes, file.name);
  if (bytes.subarray(0, 1024).includes(0) || MARKUP.test(bytes.toString("utf8", 0, 64))) {
    const advice = "Give FITS, Parquet or UTF-8 text such as CSV, plain or gzipped.";
    throw new ExovetError("input", `${file.name} is not in a format that exovet-fast reads. ${advice}`);
  }
  const { TextTable } = await import("./text-table.ts");
  return new TextTable(bytes, file.name);
}
