import * as z from "zod";
import { ExovetError } from "../../base/errors.ts";
import { clamp, mean, quantiles } from "../../stats/descriptive.ts";
import { takeRows } from "../arrays.ts";
import type { CandidateTable } from "../tables/candidate-table.ts";
import { CORE_WORDS, READ_QUANTITIES, type ReadQuantity } from "../tables/quantities.ts";
import type { NeededColumn } from "../tables/screening.ts";

export const axisSchema = z.object({
  /** A quantity such as "periodDays", else a column of the table. */
  name: z.string(),
  isLog: z.boolean(),
  /** The rest are on the axis's own scale. Values are clipped to [low, high], then standardised. */
  low: z.number(),
  high: z.number(),
  mean: z.number(),
  deviation: z.number().positive(),
  /** Stands in for a value that a new row lacks. */
  median: z.number(),
});

export type Axis = z.infer<typeof axisSchema>;
export type AxisChoice = Pick<Axis, "name" | "isLog">;

const CLIPPED_SHARE = 0.005;

const NAMED_AXES: Record<string, AxisChoice> = {
  period: { name: "periodDays", isLog: true },
  duration: { name: "durationHours", isLog: true },
  depth: { name: "depthPpm", isLog: true },
  snr: { name: "snr", isLog: false },
  impact: { name: "impact", isLog: false },
  radius: { name: "radiusEarth", isLog: true },
  teff: { name: "teffK", isLog: true },
  logg: { name: "logg", isLog: false },
  magnitude: { name: "magnitude", isLog: false },
};

const AXIS_WORDS = Object.keys(NAMED_AXES);

export function wordFor(name: string): string {
  return name === "snr" ? "SNR" : (AXIS_WORDS.find((word) => NAMED_AXES[word].name === name) ?? name);
}

export function isQuantity(name: string): name is ReadQuantity {
  return READ_QUANTITIES.includes(name as ReadQuantity);
}

/** Words such as "period", or a table's columns; "log:" before either takes its logarithm. */
export function chooseAxes(table: CandidateTable, words?: readonly string[]): AxisChoice[] {
  if (!words) {
    const hasSnr = table.values("snr") !== null;
    if (!hasSnr) table.warnings.push(`${table.name} has no SNR, so it is clustered on period, duration and depth.`);
    return chooseAxes(table, ["period", "duration", "depth", ...(hasSnr ? ["snr"] : [])]);
  }
  const axes = words.map((word): AxisChoice => {
    const name = word.replace(/^log:/i, "");
    const named = Object.entries(NAMED_AXES).find(
      ([key, axis]) => key === name.toLowerCase() || axis.name === name,
    )?.[1];
    return { name: named?.name ?? name, isLog: name !== word || (named?.isLog ?? false) };
  });
  if (new Set(axes.map(({ name }) => name)).size < axes.length)
    throw new ExovetError("usage", "A feature is named twice.");
  return axes;
}

export function axisValues(table: CandidateTable, name: string): Float64Array | null {
  if (Object.hasOwn(CORE_WORDS, name)) return table.required(name as keyof typeof CORE_WORDS);
  return isQuantity(name) ? table.values(name) : table.numbers([name]);
}

export function axisColumns(table: CandidateTable, axes: readonly AxisChoice[]): NeededColumn[] {
  return axes.map(({ name, isLog }) => {
    const advice = `A feature is a column's name, or one of: ${AXIS_WORDS.join(", ")}.`;
    const values = axisValues(table, name) ?? table.source.numbersAt(table.source.require(wordFor(name), advice));
    return { word: wordFor(name), values, mustBePositive: isLog };
  });
}

export function fitAxis(choice: AxisChoice, values: Float64Array, rows: readonly number[]): Axis {
  const scaled = takeRows(values, rows);
  for (let row = 0; choice.isLog && row < scaled.length; row++) scaled[row] = Math.log10(scaled[row]);
  const [low, median, high] = quantiles(scaled, [CLIPPED_SHARE, 0.5, 1 - CLIPPED_SHARE]);
  for (let row = 0; row < scaled.length; row++) scaled[row] = clamp(scaled[row], low, high);
  const center = mean(scaled);
  for (let row = 0; row < scaled.length; row++) scaled[row] = (scaled[row] - center) ** 2;
  return { ...choice, low, high, mean: center, deviation: (high > low && Math.sqrt(mean(scaled))) || 1, median };
}

/** The rows as [axes][rows], ready for the kernels. A missing column or value takes the axis's median. */
export function standardise(
  axes: readonly Axis[],
  columns: readonly (Float64Array | null | undefined)[],
  rows: readonly number[],
): Float64Array {
  const points = new Float64Array(axes.length * rows.length);
  axes.forEach(({ isLog, low, high, mean, deviation, median }, axis) => {
    const values = columns[axis];
    for (let at = 0; at < rows.length; at++) {
      const value = values ? values[rows[at]] : Number.NaN;
      const scaled = isLog ? Math.log10(value) : value;
      points[axis * rows.length + at] = (clamp(Number.isNaN(scaled) ? median : scaled, low, high) - mean) / deviation;
    }
  });
  return points;
}

export function physicalValue(axis: Axis, standardised: number): number {
  const scaled = axis.mean + standardised * axis.deviation;
  return axis.isLog ? 10 ** scaled : scaled;
}
