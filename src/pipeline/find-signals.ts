import { findAliases, longestEquivalent } from "../signal/aliases.ts";
import { type Ephemeris, type FlatCurve, firstAtOrAfter, withoutWindows } from "../signal/curve.ts";
import { maskOf } from "../signal/detrend.ts";
import { repetitionOf } from "../signal/events.ts";
import { type Detection, detect } from "../signal/measure.ts";
import {
  countTrials,
  measureRedNoise,
  type Peak,
  type Periodogram,
  type SearchRange,
  searchEvents,
  searchPeriods,
  searchRange,
  strongestPeaks,
} from "../signal/search.ts";
import { fitTransit } from "../signal/transit.ts";
import { SIGNIFICANT_SNR } from "../vetting/test.ts";
import { isLeftover } from "./leftovers.ts";
import type { StarRequest } from "./request.ts";
import type { Workspace } from "./workspace.ts";

const MOST_ROUNDS = 24;
const MOST_SIGNALS = 16;
/** A lone event has no repeats to vouch for it, so it needs more than a periodic signal does. */
const LEAST_SINGLE_SNR = 8;
const LEAST_POINTS = 12;

/** The SNR that noise alone seldom reaches in a search of this many periods. A weaker peak is not reported. */
function noiseCeiling(trials: number): number {
  const phasesPerTrial = 400;
  return Math.min(SIGNIFICANT_SNR, Math.sqrt(2 * Math.log(trials * phasesPerTrial)) + 0.7);
}

/** Searches, masks what it finds, detrends again and repeats. Returns the first round's periodogram. */
export function findSignals(workspace: Workspace, request: StarRequest): Periodogram | null {
  const first = workspace.unexplained();
  if (!request.search || first.time.length < LEAST_POINTS) return null;
  const { shortestDays, longestDays } = request.search;
  const range = searchRange(shortestDays, Math.max(longestDays, shortestDays), workspace.densitySun);
  const leastSnr = noiseCeiling(countTrials(first, range));
  const distractions: Ephemeris[] = [];
  let firstPeriodogram: Periodogram | null = null;

  for (let round = 0; round < MOST_ROUNDS; round++) {
    if (workspace.signals.length >= MOST_SIGNALS + request.given.length) {
      request.warnings.push(`The search stopped after ${MOST_SIGNALS} signals, so weaker ones may remain.`);
      break;
    }
    const curve = withoutWindows(workspace.unexplained(), distractions);
    const noise = measureRedNoise(curve);
    const periodogram = searchPeriods(curve, range, noise, request.threads);
    firstPeriodogram ??= periodogram;
    const best = bestDetection(workspace, curve, periodogram, range, leastSnr);
    const repetition = best && repetitionOf(best.events.depth, best.redNoise);
    const events = searchEvents(curve, noise, LEAST_SINGLE_SNR - 1, 8);

    if (best && repetition?.repeats && best.snr > 0.9 * (events[0]?.snr ?? 0)) {
      takePeriodic(workspace, best, range, leastSnr, distractions);
      // Anything weaker than a signal that noise could have made is noise.
      if (best.snr < SIGNIFICANT_SNR && events.length === 0) break;
    } else if (events.length > 0) {
      // Events of about the strongest one's size would have paired with it by now, if they could.
      for (const event of events.filter(({ snr }) => snr > 0.75 * events[0].snr))
        takeSingle(workspace, event, distractions);
    } else if (best && repetition) {
      const epoch = best.events.center[repetition.strongest];
      distractions.push(maskOf({ periodDays: null, epoch, durationDays: best.fit.durationDays }));
    } else break;
  }
  dropFaded(workspace, leastSnr);
  return firstPeriodogram;
}

/** Later masks change the trend and take points away, which can leave an earlier find with nothing to stand on. */
function dropFaded(workspace: Workspace, leastSnr: number): void {
  for (const signal of workspace.signals.filter(({ given }) => given === null).reverse()) {
    if (!standsUp(workspace.settle(signal), leastSnr)) workspace.remove(signal);
  }
}

function standsUp({ fit, snr, events, redNoise }: Detection, leastSnr: number): boolean {
  return fit.periodDays === null
    ? snr >= LEAST_SINGLE_SNR
    : snr >= leastSnr && repetitionOf(events.depth, redNoise).repeats;
}

/** Fits the leading peaks with a transit's shape. The grid is coarse, so a weak signal's peak may not be the highest. */
function bestDetection(
  workspace: Workspace,
  curve: FlatCurve,
  periodogram: Periodogram,
  range: SearchRange,
  leastSnr: number,
): Detection | null {
  const peaks = strongestPeaks(periodogram, range, 3);
  const contenders = peaks.filter(({ snr }) => snr > Math.max(leastSnr - 0.8, peaks[0].snr - 1));
  const detections = contenders.map((peak) => fitPeak(workspace, curve, peak)).filter(({ snr }) => snr >= leastSnr);
  return detections.sort((a, b) => b.snr - a.snr)[0] ?? null;
}

function fitPeak(workspace: Workspace, curve: FlatCurve, peak: Peak): Detection {
  // A box fits a transit's full depth, which is shorter than the whole of it.
  const start = workspace.startFrom(curve, { ...peak, durationDays: 1.1 * peak.durationDays });
  return detect(curve, fitTransit(curve, start));
}

function takePeriodic(
  workspace: Workspace,
  found: Detection,
  range: SearchRange,
  leastSnr: number,
  distractions: Ephemeris[],
): void {
  const longest = longestEquivalent(found);
  if (isLeftover(workspace, found, longest)) {
    workspace.skip(longest);
    return;
  }
  const signal = workspace.add(longest);
  const detection = workspace.settle(signal);
  if (!standsUp(detection, leastSnr)) {
    // It was the trend's doing, and went when the trend was fitted round it.
    workspace.remove(signal);
    distractions.push(maskOf(longest));
    return;
  }
  const [likeliest] = findAliases(detection, range.shortestDays, workspace.densitySun).filter(
    ({ periodDays }) => periodDays <= 1.01 * range.longestDays,
  );
  const isOther = likeliest && Math.abs(likeliest.periodDays / (detection.fit.periodDays ?? 0) - 1) > 1e-9;
  if (isOther) workspace.move(signal, likeliest.transit);
}

function takeSingle(workspace: Workspace, event: Peak, distractions: Ephemeris[]): void {
  const found = fitPeak(workspace, workspace.unexplained(), event);
  distractions.push(maskOf(event));
  if (found.snr < LEAST_SINGLE_SNR - 1.5 || isOutlier(found)) return;
  if (isLeftover(workspace, found, found.fit)) {
    workspace.skip(found.fit);
    return;
  }
  const signal = workspace.add(found.fit);
  if (workspace.settle(signal).snr < LEAST_SINGLE_SNR) workspace.remove(signal);
}

/** A dip that one or two points make is a cosmic ray or a bad frame. */
function isOutlier({ curve: { time, flux, weight }, fit }: Detection): boolean {
  const reachDays = fit.durationDays / 2 + 0.02;
  let points = 0;
  for (let point = firstAtOrAfter(time, fit.epoch - reachDays); time[point] < fit.epoch + reachDays; point++) {
    if (weight[point] > 0 && flux[point] < -0.3 * fit.depth) points++;
  }
  return points < 3;
}
