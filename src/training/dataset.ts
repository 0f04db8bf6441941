import { existsSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parse } from "npyjs";
import * as z from "zod";
import { ExovetError, messageOf } from "../base/errors.ts";
import { sha256 } from "../classifier/model.ts";
import { type Binning, binningSchema } from "../classifier/recipe.ts";
import type { Measurements } from "../classifier/scalars.ts";
import type { Views } from "../classifier/views.ts";
import { onPath } from "../formats/bytes.ts";
import { readVersionedJson } from "../formats/stored.ts";
import { readTable, type Table } from "../formats/table.ts";

/** In the order of a network's outputs: planet candidate, astrophysical false positive, non-transiting phenomenon. */
export const LABELS = ["PC", "AFP", "NTP"] as const;
export const SPLITS = ["train", "val", "test"] as const;
export type Label = (typeof LABELS)[number];
export type Split = (typeof SPLITS)[number];

export interface Example {
  starId: string;
  label: Label;
  split: Split;
  views: Views;
  known: Measurements;
  /** These two serve reports, and never reach a network. */
  magnitude: number | null;
  koiDisposition: string;
}

export interface Dataset {
  name: string;
  /** Of the index and the views. */
  sha256: string;
  binning: Binning;
  examples: Example[];
}

export const DATASET_FORMAT_VERSION = 1;
export const DESCRIPTION_FILE = "dataset.json";
export const INDEX_FILE = "index.csv";

const descriptionSchema = z.object({ formatVersion: z.int(), binning: binningSchema });

/** The binnings of Shallue & Vanderburg 2018 and of Yu et al. 2019. */
export const BINNINGS = {
  kepler: { global: { bins: 2001, binWidth: 1 }, emptyBins: "median" },
  tess: {
    global: { bins: 201, binWidth: 1.2 },
    local: { bins: 61, binWidthDurations: 0.16 },
    emptyBins: "interpolate",
  },
} satisfies Record<string, Binning>;

function readViews(path: string, rows: number): { views: Float32Array[]; sha256: string } {
  const bytes = new Uint8Array(onPath(path, () => readFileSync(path)));
  try {
    const { data, shape, fortranOrder } = parse(bytes.buffer);
    const [height, bins] = shape;
    if (shape.length !== 2 || fortranOrder) throw new Error("it is not a matrix in C order");
    if (height !== rows) throw new Error(`it has ${height} rows, and ${INDEX_FILE} has ${rows}`);
    const values = data instanceof Float32Array ? data : new Float32Array(data as Float64Array);
    if (values.length !== height * bins) throw new Error("it is cut short");
    for (let at = 0; at < values.length; at++) {
      if (!Number.isFinite(values[at])) throw new Error(`row ${Math.floor(at / bins) + 1} holds ${values[at]}`);
    }
    const views = Array.from({ length: rows }, (_, row) => values.subarray(row * bins, (row + 1) * bins));
    return { views, sha256: sha256(bytes) };
  } catch (cause) {
    throw new ExovetError("input", `${path} cannot be used as views: ${messageOf(cause)}.`, { cause });
  }
}

function choicesIn<Choice extends string>(table: Table, column: string, choices: readonly Choice[]): Choice[] {
  return table.strings(column).map((text, row) => {
    const choice = choices.find((candidate) => candidate.toLowerCase() === text.toLowerCase());
    if (choice) return choice;
    const expected = `one of ${choices.join(", ")}`;
    throw new ExovetError("input", `${table.name}, ${table.placeOf(row)}: the ${column} "${text}" is not ${expected}.`);
  });
}

function readIndex(table: Table): Omit<Example, "views">[] {
  const required = (column: string): Float64Array => {
    const values = table.numbers(column);
    const row = values.findIndex((value) => !(value > 0));
    if (row < 0) return values;
    throw new ExovetError("input", `${table.name}, ${table.placeOf(row)}: ${column} must be a positive number.`);
  };
  const optional = (column: string): (number | null)[] =>
    Array.from(table.optionalNumbers(column) ?? [], (value) => (Number.isFinite(value) ? value : null));
  const [labels, splits] = [choicesIn(table, "label", LABELS), choicesIn(table, "split", SPLITS)];
  const [periods, durations] = [required("period_d"), required("duration_h")];
  const [depths, snrs, teffs, loggs, radii, magnitudes] = "depth_ppm snr teff_k logg radius_sun mag"
    .split(" ")
    .map(optional);
  const dispositions = table.optionalStrings("koi_disposition") ?? [];
  return table.strings("star_id").map((starId, row) => ({
    starId,
    label: labels[row],
    split: splits[row],
    known: {
      periodDays: periods[row],
      durationHours: durations[row],
      depthPpm: depths[row] ?? null,
      snr: snrs[row] ?? null,
      teffK: teffs[row] ?? null,
      logg: loggs[row] ?? null,
      radiusSun: radii[row] ?? null,
    },
    magnitude: magnitudes[row] ?? null,
    koiDisposition: dispositions[row] ?? "",
  }));
}

/** A data set is a folder of `index.csv`, `global.npy` and perhaps `local.npy` and `dataset.json`: see docs/models.md. */
export async function readDataset(folder: string): Promise<Dataset> {
  const [indexPath, descriptionPath, localPath] = [INDEX_FILE, DESCRIPTION_FILE, "local.npy"].map((file) =>
    join(folder, file),
  );
  if (!existsSync(indexPath)) {
    throw new ExovetError("input", `${folder} holds no ${INDEX_FILE}, so it is not a data set. \`dataset\` makes one.`);
  }
  const description = existsSync(descriptionPath)
    ? readVersionedJson(descriptionPath, descriptionSchema, DATASET_FORMAT_VERSION, "a data set's description")
    : undefined;
  const rows = readIndex(await readTable(indexPath));
  if (rows.length === 0) throw new ExovetError("input", `${indexPath} has no rows.`);
  const global = readViews(join(folder, "global.npy"), rows.length);
  const local = existsSync(localPath) ? readViews(localPath, rows.length) : undefined;
  // The published sets describe themselves only by their shape.
  const published = local ? BINNINGS.tess : BINNINGS.kepler;
  return {
    name: basename(resolve(folder)),
    sha256: sha256(`${sha256(readFileSync(indexPath))} ${global.sha256} ${local?.sha256}`),
    binning: description?.binning ?? { ...published, global: { ...published.global, bins: global.views[0].length } },
    examples: rows.map((row, at) => ({ ...row, views: { global: global.views[at], local: local?.views[at] } })),
  };
}
