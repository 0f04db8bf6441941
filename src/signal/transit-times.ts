import { clamp, median } from "../stats/descriptive.ts";
import type { FlatCurve } from "./curve.ts";
import { measureEvents } from "./events.ts";
import type { Detection } from "./measure.ts";
import type { Transit } from "./transit.ts";

export interface TransitTime {
  /** Periods from the fit's epoch. */
  orbit: number;
  /** From the fit's ephemeris. */
  delayDays: number;
  errorDays: number;
  /** What a transit of the usual depth has there. */
  snr: number;
}

export type PeriodicTransit = Transit & { periodDays: number };

/** Of one transit. Below the first it cannot be timed; from the second it can be found far from its place. */
const LEAST_SNR = 2;
export const STRONG_SNR = 5;
const STEPS_PER_DURATION = 12;
const LEAST_COVERAGE = 0.7;
/** As shares of the period. Together they keep straightened times in order. */
const FARTHEST_DELAY = 0.15;
const WIDEST_PLATEAU = 0.3;

export const timeOf = ({ epoch, periodDays }: PeriodicTransit, { orbit, delayDays }: TransitTime): number =>
  epoch + orbit * periodDays + delayDays;

interface Trial {
  delayDays: number;
  /** How much a transit there lowers χ². */
  gain: number;
  snr: number;
  /** The depth there, over the usual one. */
  depthShare: number;
  coverage: number;
}

/** Each well-covered transit's own time, in order. `shape` is slid across the place where each is due. */
export function measureTransitTimes({ curve, events, redNoise }: Detection, shape: PeriodicTransit): TransitTime[] {
  const { periodDays, durationDays, depth } = shape;
  const usualSnr = (depth * Math.sqrt(median(events.depth.weight))) / redNoise;
  if (!(usualSnr >= LEAST_SNR)) return [];
  const isStrong = usualSnr >= STRONG_SNR;
  const wantedDays = isStrong ? clamp(0.03 * periodDays, 1.5 * durationDays, 8 * durationDays) : 0.5 * durationDays;
  const stepDays = durationDays / STEPS_PER_DURATION;
  const steps = Math.floor(Math.min(wantedDays, FARTHEST_DELAY * periodDays) / stepDays);

  const trialsByOrbit = new Map<number, Trial[]>();
  for (let step = -steps; step <= steps; step++) {
    const delayDays = step * stepDays;
    const tried = measureEvents(curve, { ...shape, epoch: shape.epoch + delayDays });
    tried.orbit.forEach((orbit, at) => {
      const weight = tried.depth.weight[at] / redNoise ** 2;
      const [snr, depthShare] = [depth * Math.sqrt(weight), tried.depth.value[at] / depth];
      const trial = { delayDays, gain: snr ** 2 * (2 * depthShare - 1), snr, depthShare, coverage: tried.coverage[at] };
      if (!trialsByOrbit.get(orbit)?.push(trial)) trialsByOrbit.set(orbit, [trial]);
    });
  }
  const rough = [...trialsByOrbit]
    .sort(([a], [b]) => a - b)
    .flatMap(([orbit, trials]) => likeliestTime(orbit, trials, isStrong, durationDays) ?? []);
  return polished(curve, shape, rough, redNoise, stepDays);
}

/** The best of the trials, unless it is poorly covered or is some other dip. */
function matchAmong(trials: Trial[], isStrong: boolean): Trial | null {
  const best = trials.reduce((a, b) => (b.gain > a.gain ? b : a), trials[0]);
  if (!best || best.coverage < LEAST_COVERAGE || best.depthShare > 1.3 + 3 / best.snr) return null;
  return best.gain >= (isStrong ? 0.25 * best.snr ** 2 : 0) ? best : null;
}

/** The mean and spread of the likelihood, which stay honest where a weak transit has several places to be. */
function likeliestTime(orbit: number, all: Trial[], isStrong: boolean, durationDays: number): TransitTime | null {
  // Another planet's transit may lie within reach, so a match where one is due comes first.
  const due = matchAmong(
    all.filter(({ delayDays }) => Math.abs(delayDays) <= durationDays),
    isStrong,
  );
  const around = due ?? matchAmong(all, isStrong);
  const trials = all.filter(({ delayDays }) => around && Math.abs(delayDays - around.delayDays) <= durationDays);
  const best = matchAmong(trials, isStrong);
  if (!best) return null;
  let [total, first, second] = [0, 0, 0];
  for (const { delayDays, gain } of trials) {
    const likelihood = Math.exp((gain - best.gain) / 2);
    total += likelihood;
    first += likelihood * delayDays;
    second += likelihood * delayDays ** 2;
  }
  const delayDays = first / total;
  return { orbit, delayDays, errorDays: Math.sqrt(Math.max(0, second / total - delayDays ** 2)), snr: best.snr };
}

/** Newton's method, for the times that are sharper than the scan's steps. */
function polished(
  curve: FlatCurve,
  shape: PeriodicTransit,
  rough: TransitTime[],
  redNoise: number,
  stepDays: number,
): TransitTime[] {
  const times = rough.map((time) => ({ ...time }));
  const sharp = new Map(times.filter(({ errorDays }) => errorDays < 0.6 * stepDays).map((time) => [time.orbit, time]));
  for (let round = 0; round < 3 && sharp.size > 0; round++) {
    const { orbit, delayDays } = measureEvents({ ...curve, time: straightened(curve.time, shape, times) }, shape);
    orbit.forEach((own, at) => {
      const time = sharp.get(own);
      if (!time || delayDays.weight[at] === 0) return;
      time.delayDays += clamp(delayDays.value[at], -stepDays / 2, stepDays / 2);
      time.errorDays = Math.min(redNoise / Math.sqrt(delayDays.weight[at]), 3 * stepDays);
    });
  }
  return times.filter(({ errorDays }) => errorDays > 0);
}

/** The clock by which every transit is on time: each moves whole, and the stretches between take up the slack. */
export function straightened(time: Float64Array, transit: PeriodicTransit, times: TransitTime[]): Float64Array {
  const plateauDays = Math.min(2.5 * transit.durationDays, WIDEST_PLATEAU * transit.periodDays);
  const centers = times.map((own) => timeOf(transit, own));
  let next = 0;
  return time.map((when) => {
    while (next < times.length - 1 && centers[next] < when) next++;
    const last = Math.max(0, next - 1);
    const [from, to] = [centers[last] + plateauDays, centers[next] - plateauDays];
    const share = to > from ? clamp((when - from) / (to - from), 0, 1) : Number(when > from);
    return when - (1 - share) * times[last].delayDays - share * times[next].delayDays;
  });
}
