import { statSync } from "node:fs";
import { basename } from "node:path";
import * as z from "zod";
import { ExovetError } from "../base/errors.ts";
import { candidateSchema, type Verdict } from "../base/result.ts";
import { onPath, readBytes, readHead, unpack } from "../formats/bytes.ts";
import { linesOf } from "../formats/lines.ts";
import { readTable } from "../formats/table.ts";
import { SIGNAL_COLUMNS } from "../lightcurve/catalog-columns.ts";
import { failedPeriods, signalColumn, signalNames, signalValues } from "../lightcurve/signal-table.ts";
import { refuseRoundedIds, rowFinder } from "../lightcurve/star-table.ts";

export interface KnownSignal {
  name: string;
  disposition: string | null;
  source: string;
  periodDays: number | null;
  epoch: number | null;
  durationHours: number | null;
  /** An earlier run saw it, but did not take it for real. */
  isDoubtful: boolean;
}

export interface KnownTable {
  path: string;
  /** False where it names no star, so that its rows are of whichever star is scored. */
  hasStarIds: boolean;
  of(starName: string): KnownSignal[];
}

/** What to look a star up by: its id or, where its file gives none, the file's name without endings. */
export function starNameOf(id: string | null, path = ""): string {
  return id ?? basename(path).replace(/(?:\.[a-z]+)?(?:\.gz)?$/i, "");
}

/** Reads tables of TOIs, KOIs or binaries, or the results of earlier runs. */
export function readKnownTables(paths: readonly string[]): Promise<KnownTable[]> {
  const isRun = (path: string): boolean =>
    onPath(path, () => statSync(path)).isFile() && /^\s*\{/.test(readHead(path, 4096).toString());
  return Promise.all(paths.map((path) => (isRun(path) ? readRun(path) : readCatalogue(path))));
}

// Unlike a signal to score, a known one needs no duration, and catalogues of binaries give none.
async function readCatalogue(path: string): Promise<KnownTable> {
  const table = await readTable(path);
  const periods = signalValues(table, "periodDays", (row, text) => {
    throw table.badCellError(signalColumn(table, "periodDays"), row, text);
  });
  if (!periods) table.require("period", "A table of known signals needs their periods.");
  const [failed] = periods ? failedPeriods(table, periods) : [];
  if (failed) throw table.badCellError(signalColumn(table, "periodDays"), ...failed);
  refuseRoundedIds(table);
  const [epochs, durations] = (["epoch", "durationHours"] as const).map((name) => signalValues(table, name, () => {}));
  const nameAt = signalNames(table);
  const dispositions = table.optionalStrings(SIGNAL_COLUMNS.disposition);
  const rowsOf = rowFinder(table);
  const signalAt = (row: number): KnownSignal => ({
    name: nameAt(row),
    disposition: dispositions?.[row] || null,
    source: basename(path),
    periodDays: periods && periods[row] > 0 ? periods[row] : null,
    epoch: epochs?.[row] || null,
    durationHours: durations?.[row] || null,
    isDoubtful: false,
  });
  return {
    path,
    hasStarIds: rowsOf !== null,
    of: (starName) => (rowsOf?.(starName) ?? [...Array(table.rowCount).keys()]).map(signalAt),
  };
}

const earlierSchema = z.object({
  schemaVersion: z.literal(1),
  target: z.object({ id: z.string().nullable() }),
  provenance: z.object({ files: z.array(z.object({ name: z.string() })) }).optional(),
  candidates: z
    .array(candidateSchema.pick({ name: true, periodDays: true, epochBjd: true, durationHours: true, verdict: true }))
    .default([]),
});

/** The documents in a batch's results, or the one that `score --json` printed. */
async function* documentsIn(path: string): AsyncIterable<string> {
  if (/^\s*\{\s*\n/.test(readHead(path, 4096).toString())) yield unpack(await readBytes(path)).toString();
  else for await (const line of linesOf(path)) yield line;
}

async function readRun(path: string): Promise<KnownTable> {
  const byStar = new Map<string, KnownSignal[]>();
  const source = basename(path);
  let line = 0;
  for await (const text of documentsIn(path)) {
    line++;
    if (text.trim() === "") continue;
    const { target, provenance, candidates } = earlierResult(text, `${path}, line ${line}`);
    if (candidates.length === 0) continue;
    const star = starNameOf(target.id, provenance?.files[0]?.name);
    const signals = candidates.map(({ name, periodDays, epochBjd, durationHours, verdict }, at) => ({
      name: name ?? `${star} signal ${at + 1}`,
      disposition: verdict,
      source,
      periodDays,
      epoch: epochBjd,
      durationHours,
      isDoubtful: !REAL_VERDICTS.includes(verdict),
    }));
    byStar.set(star, [...(byStar.get(star) ?? []), ...signals]);
  }
  return { path, hasStarIds: true, of: (starName) => byStar.get(starName) ?? [] };
}

/** The verdicts that take a dip to be in the sky, whatever makes it. */
export const REAL_VERDICTS: Verdict[] = ["planet-candidate", "false-positive"];

function earlierResult(text: string, place: string): z.output<typeof earlierSchema> {
  try {
    return earlierSchema.parse(JSON.parse(text));
  } catch (cause) {
    const problem = "is not a whole result, or comes from a newer version of exovet-fast";
    throw new ExovetError("input", `${place} ${problem}.`, { cause });
  }
}
