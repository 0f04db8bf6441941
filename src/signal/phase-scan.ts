import { type FlatCurve, wrapped } from "./curve.ts";
import { type Combined, combineWithScatter, type Estimates, snrOf } from "./estimates.ts";
import { depthsAgainstSides, measureEvents, repetitionOf } from "./events.ts";
import { type BinSums, type Fold, sumBins } from "./fold.ts";
import type { Transit } from "./transit.ts";

/** A dip, or a rise, at another phase of a signal's period. */
export interface PhaseFeature {
  /** From the transit, between 0 and the period. */
  offsetDays: number;
  /** Against the flux on either side; positive for a rise too. */
  depth: number;
  error: number;
}

export interface PhaseScan {
  sums: BinSums;
  /** The strongest dip away from the transit, however weak; null where the transit leaves no room for one. */
  strongestDip: PhaseFeature | null;
  /** The significant features that come back orbit after orbit. */
  secondary: PhaseFeature | null;
  tertiary: PhaseFeature | null;
  rise: PhaseFeature | null;
}

const BINS_PER_DURATION = 5;
const MOST_BINS = 1 << 17;
export const FEATURE_SIGMAS = 4.5;

/** Slides a box of the transit's length round the fold. */
export function scanPhases(curve: FlatCurve, fold: Fold, transit: Transit, redNoise: number): PhaseScan {
  const { periodDays } = fold;
  const bins = Math.min(MOST_BINS, Math.max(16, Math.round((BINS_PER_DURATION * periodDays) / transit.durationDays)));
  const sums = sumBins(fold, bins);
  const boxes = slideBox(sums, redNoise);
  const binDays = periodDays / bins;
  const clearDays = Math.min(1.5 * Math.max(transit.durationDays, BINS_PER_DURATION * binDays), 0.4 * periodDays);

  const strongest = (sign: number, taken: number[]): PhaseFeature | null => {
    let best: PhaseFeature | null = null;
    let bestSnr = Number.NEGATIVE_INFINITY;
    for (let bin = 0; bin < bins; bin++) {
      const snr = sign * boxes.value[bin] * Math.sqrt(boxes.weight[bin]);
      if (boxes.weight[bin] === 0 || snr <= bestSnr) continue;
      if (taken.some((offset) => Math.abs(wrapped(bin * binDays - offset, periodDays)) < clearDays)) continue;
      best = { offsetDays: bin * binDays, depth: sign * boxes.value[bin], error: boxes.weight[bin] ** -0.5 };
      bestSnr = snr;
    }
    return best;
  };
  // A flare, a glitch or another planet's transit can lead the scan, so a few peaks are tried.
  const strongestRepeating = (sign: number, known: number[]): PhaseFeature | null => {
    const taken = [...known];
    for (let tries = 0; tries < 4; tries++) {
      const peak = strongest(sign, taken);
      if (peak === null || peak.depth < FEATURE_SIGMAS * peak.error) return null;
      const depth = repeatingDepth(curve, { ...transit, epoch: transit.epoch + peak.offsetDays }, sign, redNoise);
      if (depth) return { offsetDays: peak.offsetDays, depth: depth.value, error: depth.error };
      taken.push(peak.offsetDays);
    }
    return null;
  };

  const secondary = strongestRepeating(1, [0]);
  const known = secondary ? [0, secondary.offsetDays] : [0];
  const tertiary = secondary && strongestRepeating(1, known);
  return { sums, strongestDip: strongest(1, [0]), secondary, tertiary, rise: strongestRepeating(-1, known) };
}

/** The depth of a box at each bin against its two sides, which a smooth phase curve hardly moves. */
function slideBox({ weightedFlux, weight }: BinSums, redNoise: number): Estimates {
  const bins = weight.length;
  const reach = 2 * BINS_PER_DURATION;
  const half = (BINS_PER_DURATION - 1) / 2;
  const fluxBefore = new Float64Array(bins + 2 * reach + 1);
  const weightBefore = new Float64Array(bins + 2 * reach + 1);
  for (let at = 0; at < bins + 2 * reach; at++) {
    const bin = (at - reach + bins) % bins;
    // The transit itself must not be any box's side.
    const isTransit = Math.min(bin, bins - bin) <= half + 1;
    fluxBefore[at + 1] = fluxBefore[at] + (isTransit ? 0 : weightedFlux[bin]);
    weightBefore[at + 1] = weightBefore[at] + (isTransit ? 0 : weight[bin]);
  }
  const between = (sums: Float64Array, bin: number, within: number): number =>
    sums[bin + reach + within + 1] - sums[bin + reach - within];
  const boxes = { value: new Float64Array(bins), weight: new Float64Array(bins) };
  const least = 1e-12 * weightBefore[bins];
  for (let bin = 0; bin < bins; bin++) {
    const inWeight = between(weightBefore, bin, half);
    const sideWeight = between(weightBefore, bin, reach) - between(weightBefore, bin, half + 1);
    if (inWeight <= least || sideWeight <= least) continue;
    const sideFlux = between(fluxBefore, bin, reach) - between(fluxBefore, bin, half + 1);
    boxes.value[bin] = sideFlux / sideWeight - between(fluxBefore, bin, half) / inWeight;
    boxes.weight[bin] = 1 / ((1 / inWeight + 1 / sideWeight) * redNoise ** 2);
  }
  return boxes;
}

function repeatingDepth(curve: FlatCurve, shape: Transit, sign: number, redNoise: number): Combined | null {
  const local = depthsAgainstSides(measureEvents(curve, shape), sign);
  const combined = combineWithScatter(local, redNoise);
  return repetitionOf(local, redNoise).repeats && snrOf(combined) > FEATURE_SIGMAS ? combined : null;
}
