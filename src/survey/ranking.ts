import { closeSync, existsSync, openSync, readSync, statSync } from "node:fs";
import { ExovetError } from "../base/errors.ts";
import { formatCsv } from "../formats/csv.ts";
import { writeWhole } from "../formats/write.ts";
import type { SurveySignal } from "./signals.ts";

type Column = [name: string, type: "STRING" | "INT32" | "DOUBLE", field: keyof SurveySignal | "rank"];

// Named so that --candidates and --known can read the table back.
const COLUMNS: Column[] = [
  ["rank", "INT32", "rank"],
  ["star_id", "STRING", "star"],
  ["number", "INT32", "number"],
  ["name", "STRING", "name"],
  ["verdict", "STRING", "verdict"],
  ["planet_probability", "DOUBLE", "planetProbability"],
  ["period_days", "DOUBLE", "periodDays"],
  ["epoch_bjd", "DOUBLE", "epochBjd"],
  ["duration_hours", "DOUBLE", "durationHours"],
  ["depth_ppm", "DOUBLE", "depthPpm"],
  ["snr", "DOUBLE", "snr"],
  ["transits", "INT32", "transits"],
  ["radius_earth", "DOUBLE", "radiusEarth"],
  ["failed_tests", "STRING", "failedTests"],
  ["fpp", "DOUBLE", "fpp"],
  ["score", "DOUBLE", "score"],
  ["tier", "INT32", "tier"],
  ["known", "STRING", "known"],
  ["known_name", "STRING", "knownName"],
  ["known_disposition", "STRING", "knownDisposition"],
  ["shared_with", "STRING", "sharedWith"],
  ["pile_up", "STRING", "pileUp"],
  ["magnitude", "DOUBLE", "magnitude"],
  ["ra_deg", "DOUBLE", "raDeg"],
  ["dec_deg", "DOUBLE", "decDeg"],
  ["key", "STRING", "key"],
];

const HEADER = `${COLUMNS.map(([name]) => name).join(",")}\n`;
const PARQUET_MARK = { key: "exovet-fast ranking", value: "1" };
const ROWS_PER_CHUNK = 1000;
const PEEK_BYTES = 1024;

const isParquet = (path: string): boolean => /\.parquet$/i.test(path);

/** Each run writes the ranking anew. Any other file of that name, an annotated ranking included, is the user's. */
export function checkRankingPath(path: string, { overwrite }: { overwrite?: boolean }): void {
  if (!/\.(?:csv|parquet)$/i.test(path)) throw new ExovetError("usage", "--ranking must end in .csv or .parquet.");
  if (overwrite || !existsSync(path)) return;
  const peek = Buffer.alloc(PEEK_BYTES);
  const descriptor = openSync(path, "r");
  readSync(descriptor, peek, 0, PEEK_BYTES, isParquet(path) ? Math.max(0, statSync(path).size - PEEK_BYTES) : 0);
  closeSync(descriptor);
  if (peek.includes(isParquet(path) ? PARQUET_MARK.key : HEADER)) return;
  const advice = "Move it, or name another with --ranking.";
  throw new ExovetError("input", `The ranking would replace ${path}, which is not as batch wrote it. ${advice}`);
}

export async function writeRanking(path: string, signals: SurveySignal[]): Promise<void> {
  const cell = (at: number, field: Column[2]): string | number | null =>
    field === "rank" ? at + 1 : signals[at][field];
  if (isParquet(path)) {
    const { parquetWriteBuffer } = await import("hyparquet-writer");
    const columnData = COLUMNS.map(([name, type, field]) => ({
      name,
      type,
      data: signals.map((_, at) => cell(at, field)),
    }));
    return writeWhole(path, new Uint8Array(parquetWriteBuffer({ columnData, kvMetadata: [PARQUET_MARK] })));
  }
  function* chunks(): Iterable<string> {
    yield HEADER;
    for (let first = 0; first < signals.length; first += ROWS_PER_CHUNK) {
      const some = signals.slice(first, first + ROWS_PER_CHUNK);
      yield formatCsv(some.map((_, at) => COLUMNS.map(([, , field]) => cell(first + at, field))));
    }
  }
  writeWhole(path, chunks());
}
