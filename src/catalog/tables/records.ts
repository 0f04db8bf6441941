import { ExovetError } from "../../base/errors.ts";
import { checkLimit } from "../../base/limits.ts";
import { counted } from "../../base/text.ts";
import { ArrayTable } from "../../formats/array-table.ts";
import type { Table } from "../../formats/columns.ts";

export type Row = Record<string, unknown>;

/** Columns that only a table of our own results has. */
export const RESULT_COLUMNS = { probability: "exovet_planet_probability", verdict: "exovet_verdict" } as const;

const KNOWN_SCHEMA_VERSION = 1;

const isRow = (value: unknown): value is Row => typeof value === "object" && value !== null && !Array.isArray(value);
const fieldsOf = (value: unknown): Row => (isRow(value) ? value : {});

/** A result gives a row for each candidate. Any other object is one row. */
function rowsOf(record: unknown, name: string): Row[] {
  if (!isRow(record)) throw new ExovetError("input", `${name}: each row of a JSON table must be an object.`);
  if (typeof record.schemaVersion !== "number") return [record];
  if (record.schemaVersion > KNOWN_SCHEMA_VERSION) {
    throw new ExovetError("input", `${name} holds results of a newer exovet-fast. Upgrade to read them.`);
  }
  const target = fieldsOf(record.target);
  const star = target.id ?? fieldsOf(record.input).key;
  return (Array.isArray(record.candidates) ? record.candidates : []).map(fieldsOf).map((candidate, at) => ({
    ...fieldsOf(target.star),
    star_id: star,
    name: [star, candidate.name ?? `#${at + 1}`].filter(Boolean).join(" "),
    ...Object.fromEntries(
      ["periodDays", "epochBjd", "durationHours", "depthPpm", "snr", "radiusEarth"].map((key) => [key, candidate[key]]),
    ),
    impact: fieldsOf(candidate.fit).impact,
    [RESULT_COLUMNS.probability]: fieldsOf(candidate.probabilities).planet,
    [RESULT_COLUMNS.verdict]: candidate.verdict,
  }));
}

export function tableOfRecords(records: Iterable<unknown>, name: string): Table {
  const rows: Row[] = [];
  const names = new Set<string>();
  for (const record of records) {
    for (const row of rowsOf(record, name)) {
      rows.push(row);
      for (const key in row) names.add(key);
    }
    checkLimit("columns", names.size, name);
    checkLimit("cells", names.size * rows.length, name);
  }
  const cellsOf = (key: string): unknown[] => rows.map((row) => (Object.hasOwn(row, key) ? row[key] : null));
  return new ArrayTable(name, new Map([...names].map((key) => [key, cellsOf(key)])));
}

/** One JSON document, or one on each line as `batch` writes them. */
export function* parseRecords(bytes: Buffer, name: string, warnings: string[]): Generator<unknown> {
  const parse = (from: number, to: number): unknown => {
    try {
      return JSON.parse(bytes.toString("utf8", from, to).trim() || "[]");
    } catch {
      return undefined;
    }
  };
  const endOfLine = (from: number): number => bytes.indexOf("\n", from) + 1 || bytes.length;
  const isByLine = parse(0, endOfLine(0)) !== undefined;
  let failures = 0;
  for (let from = 0, line = 1; from < bytes.length; line++) {
    const to = isByLine ? endOfLine(from) : bytes.length;
    const record = parse(from, to);
    if (fieldsOf(record).schemaVersion && fieldsOf(record).error) failures++;
    if (record !== undefined) yield* [record].flat();
    else if (isByLine && to === bytes.length) warnings.push(`${name}: the last line is cut short, and is left out.`);
    else throw new ExovetError("input", `${name}${isByLine ? `, line ${line},` : ""} is not valid JSON.`);
    from = to;
  }
  if (failures > 0) warnings.push(`${name} also records ${counted(failures, "failure")} to score a file.`);
}
