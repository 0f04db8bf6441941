import { ExovetError } from "../base/errors.ts";
import { rounded } from "../base/text.ts";
import { mean, quantiles } from "../stats/descriptive.ts";
import type { FluxKind } from "./read-options.ts";

const SHARE_PER_UNIT = { relative: 1, percent: 1e-2, ppt: 1e-3, ppm: 1e-6, mag: 1, mmag: 1e-3 };
const LOG_FLUX_PER_MAGNITUDE = 0.4 * Math.LN10;
const MISSING_MARKS = [-99, -99.9, -99.99, -999, -999.9, -999.99, -9999, -99999];

/** Where a column's values lie. */
export interface Level {
  median: number;
  /** As a standard deviation, but from the quartiles. */
  spread: number;
  spansZero: boolean;
}

export function levelOf(values: Float64Array): Level {
  const sample: number[] = [];
  const step = Math.ceil(values.length / 1000);
  let [low, high, finite] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, 0];
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (!Number.isFinite(value)) continue;
    if (finite++ % step === 0) sample.push(value);
    if (value < low) low = value;
    if (value > high) high = value;
  }
  const [lower, median, upper] = quantiles(sample, [0.25, 0.5, 0.75]);
  return { median, spread: (upper - lower) / 1.349, spansZero: low < 0 && high >= 0 };
}

/** The kind that a column's name or unit states; "flux" says only that it is not a magnitude. */
export function fluxKindNamed(label: string): FluxKind | null {
  if (/m(?:illi)?mag/i.test(label)) return "mmag";
  if (/(?<!i)mag/i.test(label)) return "mag";
  if (/ppm/i.test(label)) return "ppm";
  if (/ppt/i.test(label)) return "ppt";
  if (/%|percent/i.test(label)) return "percent";
  return /flux|counts|adu|electron|e-|intensity|bright|^f\b/i.test(label) ? "flux" : null;
}

/** Whether the values' excursions are mostly upwards, as transits are in magnitudes. */
function leansUp(values: Float64Array, median: number): boolean {
  const means: number[] = [];
  for (let row = 0; row + 4 <= values.length; row += 4) means.push(mean(values.subarray(row, row + 4)) - median);
  const [low, high] = quantiles(means.filter(Number.isFinite), [0.002, 0.998]);
  return high > -1.3 * low;
}

/** Refuses to guess where a wrong guess would turn a dip into a peak, or change its depth a thousandfold. */
export function settleFluxKind(
  named: FluxKind | null,
  values: Float64Array,
  place: string,
  warnings: string[],
): FluxKind {
  const { median, spread, spansZero } = levelOf(values);
  if (named && named !== "flux") return named;
  const ambiguous = (choices: string, kinds: string): ExovetError => {
    const seen = `${place} has values near ${rounded(median)} that vary by ${rounded(spread)}`;
    return new ExovetError("input", `${seen}, which could be ${choices}. Say which with --flux-kind ${kinds}.`);
  };
  if (Math.abs(median) <= spread || (spansZero && Math.abs(median) < 0.01)) {
    if (spread >= 0.05 && spread < 15) throw ambiguous("in percent, ppt, ppm or mmag", "percent, ppt, ppm or mmag");
    if (!named && leansUp(values, median))
      throw ambiguous("magnitudes, since they rise more than they fall", "mag, mmag, relative or ppm");
    const kind = spread < 0.05 ? "relative" : "ppm";
    const reading = `${place} is centred on 0, and is read as ${kind} flux. --flux-kind overrules this.`;
    if (kind === "ppm" || !named) warnings.push(reading);
    return kind;
  }
  if (median < 0) throw ambiguous("magnitudes or changes in flux", "mag, relative or ppm");
  if (median > 2 && median < 25) {
    if (!named) throw ambiguous("flux or magnitudes", "flux or mag");
    warnings.push(
      `${place} is read as flux. If its values near ${rounded(median)} are magnitudes, pass --flux-kind mag.`,
    );
  }
  return "flux";
}

/** Turns values and their errors, in place, into flux near 1. Returns what 1 then is on the file's linear scale. */
export function convertFlux(kind: FluxKind, level: Level, values: Float64Array, errors: Float64Array | null): number {
  const { median, spread } = level;
  const isMagnitude = kind === "mag" || kind === "mmag";
  const unit = kind === "flux" ? 1 / (Math.abs(median) || 1) : SHARE_PER_UNIT[kind];
  // A column in percent or ppm may be centred on its whole, such as 100, and not on 0.
  const base = kind === "flux" || Math.abs(median * unit - 1) < 0.5 ? 0 : 1;
  const hasMarks = kind === "flux" && median > 10 * spread;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (isMagnitude) {
      const isMissing = kind === "mag" && Math.abs(value) >= 90;
      values[row] = isMissing ? Number.NaN : Math.exp(-LOG_FLUX_PER_MAGNITUDE * unit * (value - median));
    } else {
      const isMissing = hasMarks && value <= 0 && (value === 0 || MISSING_MARKS.includes(value));
      values[row] = isMissing ? Number.NaN : base + value * unit;
    }
    if (errors) errors[row] *= isMagnitude ? LOG_FLUX_PER_MAGNITUDE * unit * values[row] : unit;
  }
  if (isMagnitude) return Math.exp(-LOG_FLUX_PER_MAGNITUDE * unit * median);
  return kind === "flux" ? 1 / unit : 1;
}
