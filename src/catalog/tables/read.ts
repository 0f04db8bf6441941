import { ExovetError } from "../../base/errors.ts";
import { type NamedBytes, readBytes, unpack } from "../../formats/bytes.ts";
import { parseTable } from "../../formats/table.ts";
import { readStarTable } from "../../lightcurve/star-table.ts";
import { CandidateTable } from "./candidate-table.ts";
import { joinSignals, joinStars } from "./join.ts";
import type { ColumnMapping } from "./mapped-table.ts";
import { parseRecords, tableOfRecords } from "./records.ts";

export interface TableSources {
  /** Which column holds what, where the names are the table's own: `{ period: "P (hours)" }`. */
  columns?: ColumnMapping;
  /** A table of the same signals that holds their labels. Its other columns are joined too. */
  labels?: string;
  /** Tables of the same signals that hold more columns. */
  join?: readonly string[];
  /** A table of their stars. */
  stars?: string;
}

export async function parseCandidateTable(file: NamedBytes, columns?: ColumnMapping): Promise<CandidateTable> {
  const bytes = unpack(file);
  const warnings: string[] = [];
  const source = /^\s*(?:\[\s*)?\{\s*"/.test(bytes.toString("utf8", 0, 200))
    ? tableOfRecords(parseRecords(bytes, file.name, warnings), file.name)
    : await parseTable({ name: file.name, bytes });
  const table = new CandidateTable(source, columns);
  table.warnings.push(...warnings);
  return table;
}

/** Reads a Kepler TCE, KOI, TOI or SPOC table, `batch` results, or one's own table, and joins others to it. */
export async function readCandidateTable(path: string, sources: TableSources = {}): Promise<CandidateTable> {
  const { label, ...measured } = sources.columns ?? {};
  const table = await parseCandidateTable(await readBytes(path), sources.labels ? measured : sources.columns);
  const join = async (otherPath: string, columns?: ColumnMapping): Promise<string[] | null> => {
    const other = await parseCandidateTable(await readBytes(otherPath), columns);
    const matches = joinSignals(table, other);
    const words = other.dispositions;
    return words && Array.from(matches, (row) => words[row] ?? "");
  };
  for (const otherPath of sources.join ?? []) {
    const words = await join(otherPath);
    if (words && !table.dispositions) table.dispositions = words;
  }
  if (sources.labels) {
    const words = await join(sources.labels, label ? { label } : {});
    if (!words)
      throw new ExovetError("input", `${sources.labels} has no label column. Name it with --columns label=NAME.`);
    table.dispositions = words;
  }
  if (sources.stars) joinStars(table, await readStarTable(sources.stars), sources.stars);
  return table;
}
