import { EARTHS_PER_SUN_RADIUS, SUN_LOGG } from "../signal/orbit.ts";
import type { Dips } from "./dips.ts";

/** What is known of a signal besides its views. Null means unknown. */
export interface Measurements {
  periodDays: number;
  durationHours: number;
  depthPpm: number | null;
  snr: number | null;
  teffK: number | null;
  logg: number | null;
  radiusSun: number | null;
}

/** NaN, which marks a missing value, where the value is unknown or not positive. */
const log = (value: number | null): number => (value !== null && value > 0 ? Math.log10(value) : Number.NaN);

const logDensitySun = ({ logg, radiusSun }: Measurements): number => (logg ?? Number.NaN) - SUN_LOGG - log(radiusSun);

/** The duration over that of a central transit, on a circular orbit, of a star as dense as the Sun. */
const logSolarDurationRatio = ({ durationHours, periodDays }: Measurements): number =>
  log(durationHours / (13 * Math.cbrt(periodDays / 365.25)));

/** Recipes name these, so a name's meaning never changes. Each is about 0 ± 1, or NaN where it is unknown. */
export const MEASURED_SCALARS = {
  period: (known) => (log(known.periodDays) - 0.6) / 0.6,
  duration: (known) => (log(known.durationHours) - 0.5) / 0.35,
  duty: (known) => (log(known.durationHours / 24 / known.periodDays) + 1.5) / 0.5,
  solarDurationRatio: (known) => logSolarDurationRatio(known) / 0.3,
  depth: (known) => log(known.depthPpm) - 3,
  snr: (known) => (log(known.snr) - 1.3) / 0.5,
  teff: (known) => (log(known.teffK) - 3.76) / 0.08,
  logg: (known) => ((known.logg ?? Number.NaN) - 4.3) / 0.4,
  starRadius: (known) => log(known.radiusSun) / 0.3,
  planetRadius: (known) =>
    (log(known.depthPpm) / 2 - 3 + log(known.radiusSun) + log(EARTHS_PER_SUN_RADIUS) - 0.7) / 0.5,
  durationRatio: (known) => (logSolarDurationRatio(known) + logDensitySun(known) / 3) / 0.25,
} satisfies Record<string, (known: Measurements) => number>;

const squash = (ratio: number): number => Math.asinh(ratio / 3);

/** A difference in depth, as a share of the primary's. */
const ofPrimary = (depth: number, dips: Dips): number =>
  Math.asinh((4 * depth) / Math.max(dips.primary.depth, dips.whiteNoise));

/** The local view's mean between two distances from mid-transit, in durations, before it and after it. */
function flanks({ local, width, localHalfSpan }: Dips, inner: number, outer: number): [number, number] {
  const unit = Math.min(width, localHalfSpan / 2);
  const [center, span] = [((inner + outer) / 2) * unit, (outer - inner) * unit];
  return [local.mean(-center, span), local.mean(center, span)];
}

/** Measures two flanks against the depth of the transit's core: 0 is the level outside it, and 1 the core's. */
function flankDepths(dips: Dips, inner: number, outer: number): [number, number] {
  const average = ([before, after]: number[]): number => (before + after) / 2;
  const outside = average(flanks(dips, 1, 1.9));
  const core = Math.max(outside - average(flanks(dips, 0, 0.2)), 1e-3);
  const [before, after] = flanks(dips, inner, outer);
  return [(outside - before) / core, (outside - after) / core];
}

/** Read from the views, so they mean the same whichever survey's pipeline found the signal. None depends on time's direction. */
export const VIEW_SCALARS = {
  primaryOverWhite: (dips) => squash(dips.primary.depth / dips.whiteNoise) - 2,
  primaryOverRed: (dips) => squash(dips.primary.depth / dips.redNoise) - 1.5,
  redOverWhite: (dips) => Math.log(dips.redNoise / dips.whiteNoise),
  secondaryOverWhite: (dips) => squash(dips.secondary.depth / dips.whiteNoise) - 1,
  secondaryOverRed: (dips) => squash(dips.secondary.depth / dips.redNoise) - 1,
  secondaryOverPrimary: (dips) => ofPrimary(dips.secondary.depth, dips) - 1,
  secondaryLead: (dips) => squash((dips.secondary.depth - dips.tertiary.depth) / dips.whiteNoise),
  secondaryOffCenter: (dips) => Math.asinh((0.5 - Math.abs(dips.secondary.phase)) / dips.width) - 1.5,
  oppositeOverWhite: (dips) => squash((dips.baseline - dips.global.mean(0.5, dips.width)) / dips.whiteNoise),
  tertiaryOverPrimary: (dips) => ofPrimary(dips.tertiary.depth, dips) - 1,
  bumpOverPrimary: (dips) => ofPrimary(-dips.bump.depth, dips) - 1,
  flatness: (dips) => {
    const [before, after] = flankDepths(dips, 0.2, 0.4);
    return 2 * Math.asinh(before + after - 1.4);
  },
  wings: (dips) => {
    const [before, after] = flankDepths(dips, 0.55, 0.95);
    return Math.asinh(3 * (before + after));
  },
  asymmetry: (dips) => {
    const [before, after] = flankDepths(dips, 0.1, 0.9);
    return Math.asinh(5 * Math.abs(before - after));
  },
  emptyShare: (dips) => 3 * Math.sqrt(dips.emptyShare),
} satisfies Record<string, (dips: Dips) => number>;
