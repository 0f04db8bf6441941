import { kernel } from "../base/addon.ts";
import { type Compute, ON_ONE_CORE } from "../base/compute.ts";
import { ExovetError } from "../base/errors.ts";
import type { Ephemeris, FlatCurve } from "./curve.ts";
import { LONGEST_NIGHT_DAYS } from "./curve.ts";
import { durationFor, scaledAxisFor } from "./orbit.ts";

/** How much noisier a mean is than white noise would make it, at each duration. */
export interface RedNoise {
  durationDays: Float64Array;
  factor: Float64Array;
}

export interface SearchRange {
  shortestDays: number;
  longestDays: number;
  /** Of a central transit at a period of one day. */
  durationAtOneDay: number;
  /** Tries a wider range of durations, for a star that is not known. */
  isWide: boolean;
}

/** The best box of each few neighbouring trial periods, by rising period. */
export interface Periodogram {
  periodDays: Float64Array;
  epoch: Float64Array;
  durationDays: Float64Array;
  snr: Float64Array;
}

export interface Peak extends Ephemeris {
  snr: number;
}

export interface SearchInput {
  curve: FlatCurve;
  range: SearchRange;
  noise: RedNoise;
}

const noiseKernel = kernel<{ curve: FlatCurve; durationDays: Float64Array }, { factor: Float64Array }>(
  "measureRedNoise",
);
const countKernel = kernel<SearchInput, { trials: number }>("countTrials");
const periodsKernel = kernel<{ tasks: SearchInput[]; threads: number; onGpu: boolean }, { results: Periodogram[] }>(
  "searchPeriods",
);
const eventsKernel = kernel<{ curve: FlatCurve; noise: RedNoise; leastSnr: number; most: number }, Periodogram>(
  "searchEvents",
);

const NOISE_DURATIONS_DAYS = Float64Array.of(0.02, 0.05, 0.125, 0.3, 0.75);
const MOST_TRIAL_PERIODS = 50_000_000;
const LONGEST_SPAN_DAYS = 40_000;
/** Under this many trial periods, starting threads costs more than they save. */
const TRIALS_WORTH_THREADS = 20_000;
/** From 0.0002 for a sector to 0.0015 for four years. Only long searches are in question. */
const CPU_MS_PER_TRIAL = 0.001;

/** For a search. Within one night a transit would pass for the noise, so there it is measured once the dip is masked. */
export function measureRedNoise(curve: FlatCurve): RedNoise {
  const durationDays = NOISE_DURATIONS_DAYS;
  const isOneNight = curve.time[curve.time.length - 1] - curve.time[0] < LONGEST_NIGHT_DAYS;
  return { durationDays, factor: isOneNight ? durationDays.map(() => 1) : noiseKernel({ curve, durationDays }).factor };
}

export function redNoiseAt(curve: FlatCurve, durationDays: number): number {
  return noiseKernel({ curve, durationDays: Float64Array.of(durationDays) }).factor[0];
}

/** An unknown density never narrows the search: its durations then cover giants to M dwarfs. */
export function searchRange(shortestDays: number, longestDays: number, densitySun: number | null): SearchRange {
  // A catalogue's giant may be a dwarf, or outshine the dwarf that hosts the transit, so its range is wide too.
  const isWide = densitySun === null || densitySun < 0.1;
  const density = densitySun === null ? 1 : Math.min(isWide ? Math.max(densitySun, 0.05) * 2 : densitySun, 100);
  return { shortestDays, longestDays, durationAtOneDay: durationFor(1, scaledAxisFor(1, density)), isWide };
}

/** How many periods a search would try. It refuses a grid past the limit before anything is allocated. */
export function countTrials(curve: FlatCurve, range: SearchRange): number {
  const spanDays = curve.time[curve.time.length - 1] - curve.time[0];
  if (spanDays > LONGEST_SPAN_DAYS) {
    throw new ExovetError(
      "limit",
      `The times span ${Math.round(spanDays)} days, past a search's limit of ${LONGEST_SPAN_DAYS}. Are they in days?`,
    );
  }
  const noise = { durationDays: new Float64Array(), factor: new Float64Array() };
  const { trials } = countKernel({ curve, range, noise });
  if (trials <= MOST_TRIAL_PERIODS) return trials;
  throw new ExovetError(
    "limit",
    `This search needs ${trials} trial periods, past the limit of ${MOST_TRIAL_PERIODS}. Raise the shortest period.`,
  );
}

/** One pass over each curve, as one batch. */
export function searchMany(tasks: SearchInput[], compute: Compute): Periodogram[] {
  const trials = tasks.reduce((total, { curve, range }) => total + countTrials(curve, range), 0);
  const threads = trials > TRIALS_WORTH_THREADS ? compute.threads : 1;
  return compute.run(
    (trials * CPU_MS_PER_TRIAL) / threads,
    (onGpu) => periodsKernel({ tasks, threads, onGpu }).results,
  );
}

export function searchPeriods(
  curve: FlatCurve,
  range: SearchRange,
  noise: RedNoise,
  compute: Compute = ON_ONE_CORE,
): Periodogram {
  return searchMany([{ curve, range, noise }], compute)[0];
}

/** Lone dips, strongest first. */
export function searchEvents(curve: FlatCurve, noise: RedNoise, leastSnr: number, most: number): Peak[] {
  const events = eventsKernel({ curve, noise, leastSnr, most });
  return Array.from(events.snr, (_, index) => ({ ...peakAt(events, index), periodDays: null }));
}

/** The highest peaks whose periods differ by over 1%, and that lie within the range. */
export function strongestPeaks(periodogram: Periodogram, range: SearchRange, most: number): Peak[] {
  const { snr, periodDays } = periodogram;
  const peaks: Peak[] = [];
  const taken: number[] = [];
  while (peaks.length < most) {
    let best = -1;
    for (let index = 0, bestSnr = 0; index < snr.length; index++) {
      const period = periodDays[index];
      if (snr[index] <= bestSnr || period > 1.01 * range.longestDays) continue;
      if (taken.some((other) => Math.abs(period / other - 1) < 0.01)) continue;
      best = index;
      bestSnr = snr[index];
    }
    if (best < 0) break;
    peaks.push(peakAt(periodogram, best));
    taken.push(periodDays[best]);
  }
  return peaks;
}

function peakAt({ periodDays, epoch, durationDays, snr }: Periodogram, index: number): Peak {
  return { periodDays: periodDays[index], epoch: epoch[index], durationDays: durationDays[index], snr: snr[index] };
}
