import { sigmasOfChiSquare } from "../stats/chi-square.ts";
import type { PeriodicTransit, TransitTime } from "./transit-times.ts";

export interface TimingVariations {
  /** The transit on the straight line that best fits the times. */
  ephemeris: PeriodicTransit;
  /** With their delays from that line. */
  times: TransitTime[];
  /** In σ: the scatter's or the best sinusoid's, whichever is the greater. */
  significance: number;
  cycle: { periodDays: number; amplitudeDays: number } | null;
}

export const SIGNIFICANT_VARIATIONS = 4;
/** Spots and the trend move a transit's middle by about this share of its duration. */
const TIMING_FLOOR = 0.004;
const LEAST_TIMES_FOR_CYCLE = 10;
const MOST_FREQUENCIES = 400;

type Weighted = TransitTime & { weight: number };

export function rmsOf(times: readonly TransitTime[]): number {
  return Math.sqrt(times.reduce((total, { delayDays }) => total + delayDays ** 2, 0) / times.length);
}

/** Null for under three times, which any straight line fits. */
export function timingVariationsOf(transit: PeriodicTransit, measured: TransitTime[]): TimingVariations | null {
  if (measured.length < 3) return null;
  const floorDays = TIMING_FLOOR * transit.durationDays;
  const weighted = measured.map((time) => ({ ...time, weight: 1 / (time.errorDays ** 2 + floorDays ** 2) }));
  const line = fitPair(weighted, (orbit) => [1, orbit]);
  const times = weighted.map((time) => {
    const delayDays = time.delayDays - line.first - line.second * time.orbit;
    // However far off a transit seems, that says no more than finding it at all does.
    return { ...time, delayDays, weight: Math.min(time.weight, (time.snr / delayDays) ** 2) };
  });
  const squares = times.map(({ delayDays, weight }) => weight * delayDays ** 2).sort((a, b) => b - a);
  const chiSquare = squares.reduce((a, b) => a + b);
  // Among many transits, a few always meet a glitch.
  const kept = squares.slice(Math.floor(squares.length / 20));
  const scatter = sigmasOfChiSquare(
    kept.reduce((a, b) => a + b),
    kept.length - 2,
  );
  const wave = times.length >= LEAST_TIMES_FOR_CYCLE ? strongestWave(times, chiSquare) : null;
  return {
    ephemeris: { ...transit, epoch: transit.epoch + line.first, periodDays: transit.periodDays + line.second },
    times,
    significance: Math.max(scatter, wave?.sigmas ?? 0),
    cycle:
      wave && wave.sigmas >= SIGNIFICANT_VARIATIONS
        ? { periodDays: transit.periodDays / wave.frequency, amplitudeDays: wave.amplitudeDays }
        : null,
  };
}

/** Least squares of the delays on two functions of the orbit's number. `gain` is the χ² that they explain. */
function fitPair(times: Weighted[], basis: (orbit: number) => [number, number]) {
  let [aa, ab, bb, ay, by] = [0, 0, 0, 0, 0];
  for (const { orbit, delayDays, weight } of times) {
    const [a, b] = basis(orbit);
    aa += weight * a * a;
    ab += weight * a * b;
    bb += weight * b * b;
    ay += weight * a * delayDays;
    by += weight * b * delayDays;
  }
  const determinant = aa * bb - ab ** 2;
  const [first, second] = [(bb * ay - ab * by) / determinant, (aa * by - ab * ay) / determinant];
  return { first, second, gain: first * ay + second * by };
}

/** In cycles per orbit. Its significance allows for the frequencies tried, and for scatter beyond the errors. */
function strongestWave(times: Weighted[], chiSquare: number) {
  const orbits = times[times.length - 1].orbit - times[0].orbit;
  const frequencies = Math.min(MOST_FREQUENCIES, Math.floor(0.45 * 6 * orbits));
  let best = { frequency: 0, amplitudeDays: 0, gain: 0 };
  for (let step = 3; step <= frequencies; step++) {
    const frequency = step / (6 * orbits);
    const turn = 2 * Math.PI * frequency;
    const { first, second, gain } = fitPair(times, (orbit) => [Math.sin(turn * orbit), Math.cos(turn * orbit)]);
    if (gain > best.gain) best = { frequency, amplitudeDays: Math.hypot(first, second), gain };
  }
  const byScatter = -(times.length - 4) * Math.log(Math.max(1e-9, 1 - best.gain / chiSquare));
  return { ...best, sigmas: sigmasOfChiSquare(Math.min(best.gain, byScatter) - 2 * Math.log(frequencies / 2), 2) };
}
