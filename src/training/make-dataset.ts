import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { dump } from "npyjs";
import { ExovetError } from "../base/errors.ts";
import { binViews } from "../classifier/binning.ts";
import { measurementsOf } from "../classifier/classify.ts";
import { BRANCHES, joinArrays } from "../classifier/inputs.ts";
import type { Binning } from "../classifier/recipe.ts";
import { onPath } from "../formats/bytes.ts";
import { formatCsv } from "../formats/csv.ts";
import { writeWhole } from "../formats/write.ts";
import type { Star } from "../lightcurve/types.ts";
import { foldedSignalOf } from "../pipeline/prepare.ts";
import type { Measurement } from "../signal/measure.ts";
import { splitByGroup } from "../stats/resampling.ts";
import {
  DATASET_FORMAT_VERSION,
  DESCRIPTION_FILE,
  type Example,
  INDEX_FILE,
  LABELS,
  type Label,
  SPLITS,
  type Split,
} from "./dataset.ts";

/** A star that the pipeline has prepared, with the signals whose labels are known. */
export interface LabelledStar {
  star: Star;
  signals: { signal: Measurement; label: Label }[];
}

/** A star to be prepared when its turn comes, so that only one light curve is held at a time. */
export interface StarSource {
  starId: string;
  prepare(warn: (message: string) => void): Promise<LabelledStar>;
}

export interface DatasetOptions {
  out: string;
  binning: Binning;
  seed: number;
  /** Where the stars came from, for the record. */
  origin: string;
  onProgress?: (done: number, total: number) => void;
}

export interface DatasetSummary {
  folder: string;
  stars: number;
  rows: number;
  counts: Record<Split, Record<Label, number>>;
  warnings: string[];
}

type Row = Omit<Example, "split" | "koiDisposition">;

const SPLIT_SIZES = [8, 1, 1];
const COLUMNS = "star_id label split period_d duration_h depth_ppm snr teff_k logg radius_sun mag".split(" ");

function rowsOf(starId: string, { star, signals }: LabelledStar, binning: Binning): Row[] {
  return signals.flatMap(({ signal, label }) => {
    const folded = foldedSignalOf(signal, star);
    if (!folded) return [];
    const views = binViews(binning, folded.fold, folded.durationHours);
    return [{ starId, label, views, known: measurementsOf(folded), magnitude: star.magnitude }];
  });
}

function write(parts: Row[][], { out, binning, seed, origin }: DatasetOptions): void {
  const rows = parts.flat();
  for (const name of BRANCHES) {
    const views = rows.flatMap(({ views }) => views[name] ?? []);
    if (views.length === 0) continue;
    writeWhole(join(out, `${name}.npy`), new Uint8Array(dump(joinArrays(views), [rows.length, views[0].length])));
  }
  const description = { formatVersion: DATASET_FORMAT_VERSION, origin, seed, binning };
  writeWhole(join(out, DESCRIPTION_FILE), `${JSON.stringify(description, null, 2)}\n`);
  const lines = parts.flatMap((part, at) =>
    part.map(({ starId, label, known, magnitude }) => {
      const { periodDays, durationHours, depthPpm, snr, teffK, logg, radiusSun } = known;
      return [starId, label, SPLITS[at], periodDays, durationHours, depthPpm, snr, teffK, logg, radiusSun, magnitude];
    }),
  );
  // Last, because it is what marks the folder as a data set.
  writeWhole(join(out, INDEX_FILE), formatCsv([COLUMNS, ...lines]));
}

/** Bins the stars' signals, splits them by star, and writes a data set into a new or empty folder. */
export async function makeDataset(sources: StarSource[], options: DatasetOptions): Promise<DatasetSummary> {
  const { out, binning, seed, onProgress } = options;
  if (existsSync(out) && onPath(out, () => readdirSync(out)).length > 0) {
    throw new ExovetError("input", `${out} is not empty. Give --out a new folder, so that nothing is overwritten.`);
  }
  const rows: Row[] = [];
  const warnings: string[] = [];
  for (const [done, { starId, prepare }] of sources.entries()) {
    onProgress?.(done, sources.length);
    try {
      rows.push(...rowsOf(starId, await prepare((message) => warnings.push(message)), binning));
    } catch (error) {
      if (!(error instanceof ExovetError) || error.kind === "environment") throw error;
      warnings.push(`${starId} is left out: ${error.message}`);
    }
  }
  if (rows.length === 0)
    throw new ExovetError("input", ["No labelled signal could be folded.", ...warnings.slice(0, 3)].join(" "));
  const parts = splitByGroup(
    rows,
    SPLIT_SIZES,
    { groupOf: ({ starId }) => starId, stratumOf: ({ label }) => label },
    seed,
  );
  write(parts, options);
  const countsIn = (part: Row[]) =>
    Object.fromEntries(LABELS.map((label) => [label, part.filter((row) => row.label === label).length]));
  return {
    folder: out,
    stars: new Set(rows.map(({ starId }) => starId)).size,
    rows: rows.length,
    counts: Object.fromEntries(SPLITS.map((split, at) => [split, countsIn(parts[at])])) as DatasetSummary["counts"],
    warnings,
  };
}
