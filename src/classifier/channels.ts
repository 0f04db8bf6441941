import { clamp, mean, standardDeviation } from "../stats/descriptive.ts";
import type { Dips } from "./dips.ts";
import { normalise } from "./views.ts";

/** One row of a branch's input, from early phase to late. */
type Channel = (dips: Dips, bins: number) => Float32Array;

/** The overlapping bins of published local views. */
const LOCAL_BIN_DURATIONS = 0.16;
const LIMIT = 3;

function rescaled(values: Float32Array, zero: number, unit: number): Float32Array {
  for (let bin = 0; bin < values.length; bin++) values[bin] = clamp((values[bin] - zero) / unit, -LIMIT, LIMIT);
  return values;
}

const ownScale = (values: Float32Array): Float32Array => rescaled(normalise(values), 0, 1);

const primaryScale = (values: Float32Array, dips: Dips): Float32Array =>
  rescaled(values, dips.baseline, Math.max(dips.primary.depth, 2 * dips.whiteNoise));

/** Logarithmic in the noise, so that a weak secondary still shows beside a deep primary. */
function noiseScale(values: Float32Array, dips: Dips): Float32Array {
  for (let bin = 0; bin < values.length; bin++) {
    values[bin] = Math.asinh((values[bin] - dips.baseline) / (3 * dips.whiteNoise)) / 2;
  }
  return values;
}

function zScore(values: Float32Array): Float32Array {
  const center = mean(values);
  const spread = standardDeviation(values) || 1;
  return values.map((value) => (value - center) / spread);
}

/** The lowest smoothed value in each bin: a mean would wash out the narrow dips of long periods. */
function troughs({ smoothed }: Dips, bins: number): Float32Array {
  const lowest = new Float32Array(bins);
  const stepsPerBin = smoothed.length / bins;
  for (let bin = 0; bin < bins; bin++) {
    const first = Math.min(Math.round(bin * stepsPerBin), smoothed.length - 1);
    const end = Math.round((bin + 1) * stepsPerBin);
    lowest[bin] = smoothed[first];
    for (let step = first + 1; step < end; step++) lowest[bin] = Math.min(lowest[bin], smoothed[step]);
  }
  return lowest;
}

const orbit: Channel = (dips, bins) => dips.global.sample(0, 0.5, bins);

const around = (phase: number, dips: Dips, bins: number): Float32Array =>
  dips.global.sample(phase, dips.localHalfSpan, bins, LOCAL_BIN_DURATIONS * dips.width);

const transit: Channel = (dips, bins) =>
  dips.local === dips.global ? around(0, dips, bins) : dips.local.sample(0, dips.localHalfSpan, bins);

/** Recipes name these, so a name's meaning never changes. */
export const CHANNELS = {
  orbit: (dips, bins) => ownScale(orbit(dips, bins)),
  orbitInNoise: (dips, bins) => noiseScale(orbit(dips, bins), dips),
  orbitTroughs: (dips, bins) => primaryScale(troughs(dips, bins), dips),
  orbitZScore: (dips, bins) => zScore(orbit(dips, bins)),
  transit: (dips, bins) => ownScale(transit(dips, bins)),
  transitZScore: (dips, bins) => zScore(transit(dips, bins)),
  transitSurroundings: (dips, bins) =>
    primaryScale(dips.global.sample(0, Math.min(3 * dips.localHalfSpan, 0.5), bins), dips),
  secondary: (dips, bins) => primaryScale(around(dips.secondary.phase, dips, bins), dips),
  secondaryInNoise: (dips, bins) => noiseScale(around(dips.secondary.phase, dips, bins), dips),
} satisfies Record<string, Channel>;
