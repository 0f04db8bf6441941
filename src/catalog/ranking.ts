import * as z from "zod";
import type { CsvCell } from "../formats/csv.ts";
import { termSchema } from "./assessment.ts";

const maybe = z.number().nullable();

const rankedRowSchema = z.object({
  rank: maybe.describe("From 1; null where the row has no score"),
  row: z.number().describe("From 1, among the table's rows"),
  name: z.string(),
  starId: z.string().nullable(),
  disposition: z.string().nullable().describe("The table's own word, which never moves a score"),
  priority: maybe.describe("From 0 to 1"),
  planetProbability: maybe,
  ambiguity: maybe,
  significance: maybe.describe("From 0 at SNR 7 to 1 at SNR 50"),
  plausibility: maybe.describe("1 unless the size, duration, geometry or light curve speaks against a planet"),
  brightness: maybe.describe("From 0 at magnitude 16 to 1 at magnitude 8"),
  cluster: maybe,
  regime: z.string().nullable(),
  periodDays: maybe,
  durationHours: maybe,
  depthPpm: maybe,
  snr: maybe,
  radiusEarth: maybe,
  magnitude: maybe,
  leadingTerms: z.array(termSchema),
  reason: z.string().describe("Why it stands where it does, or why it has no score"),
});

export const rankingSchema = z.object({
  schemaVersion: z.literal(1),
  model: z.string(),
  scored: z.number().describe("How many rows have a score"),
  rows: z.array(rankedRowSchema).describe("Every row of the table: by falling priority, then those with no score"),
  warnings: z.array(z.string()),
});

export type RankedRow = z.infer<typeof rankedRowSchema>;
export type Ranking = z.infer<typeof rankingSchema>;

const { leadingTerms: _, ...FLAT_FIELDS } = rankedRowSchema.shape;
const COLUMNS = Object.keys(FLAT_FIELDS) as (keyof typeof FLAT_FIELDS)[];

/** Whether a file that starts so is a ranking as it was written, in CSV or JSON. */
export function isRankingHead(head: string): boolean {
  return head.startsWith(`${COLUMNS.join(",")}\n`) || /^\{"schemaVersion":\d+,"model":/.test(head);
}

/** A header, then the rows. */
export function* rankingCells({ rows }: Ranking): Generator<CsvCell[]> {
  yield COLUMNS;
  for (const row of rows) yield COLUMNS.map((column) => row[column]);
}
