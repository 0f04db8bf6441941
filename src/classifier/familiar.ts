import { rounded } from "../base/text.ts";
import { type Fold, sumBins } from "../signal/fold.ts";
import { quantiles } from "../stats/descriptive.ts";
import type { Manifest } from "./manifest.ts";
import type { Measurements } from "./scalars.ts";

const WATCHED = {
  periodDays: ["period", " d"],
  durationHours: ["duration", " h"],
  depthPpm: ["depth", " ppm"],
  teffK: ["star's temperature", " K"],
  radiusSun: ["star's radius", " solar radii"],
} as const;

const watchedNames = Object.keys(WATCHED) as (keyof typeof WATCHED)[];

/** A few stray rows teach a network nothing, so this share at each end does not count. */
const STRAY_SHARE = 0.001;

export function familiarRanges(training: Measurements[]): Manifest["familiar"] {
  const ranges = watchedNames.flatMap((name) => {
    const values = training.map((known) => known[name] ?? 0).filter((value) => value > 0);
    if (values.length === 0) return [];
    return [[name, quantiles(values, [STRAY_SHARE, 1 - STRAY_SHARE]).map((end) => Number(end.toPrecision(3)))]];
  });
  return Object.fromEntries(ranges);
}

/** A sentence for each measurement that lies outside what the network was trained on. */
export function unfamiliarReasons(familiar: Manifest["familiar"], known: Measurements): string[] {
  return watchedNames.flatMap((name) => {
    const [value, range] = [known[name], familiar[name]];
    if (value === null || !(value > 0) || !range || (value >= range[0] && value <= range[1])) return [];
    const [what, unit] = WATCHED[name];
    const trained = `${rounded(range[0])} to ${rounded(range[1])}${unit}`;
    return [`The ${what}, ${rounded(value)}${unit}, lies outside the ${trained} that the network was trained on.`];
  });
}

const COVERAGE_BINS = 40;
const LEAST_COVERAGE = 0.4;

/** A sentence where most of the orbit is unseen, as in one night's data. The views are then mostly filler. */
export function sparseFoldReasons(fold: Fold): string[] {
  const coverage = sumBins(fold, COVERAGE_BINS).weight.filter((weight) => weight > 0).length / COVERAGE_BINS;
  if (coverage >= LEAST_COVERAGE) return [];
  return [`The data cover at most ${Math.ceil(100 * coverage)}% of the orbit, less than the network is used to.`];
}
