import { findAliases, longestEquivalent } from "../signal/aliases.ts";
import { type Ephemeris, type FlatCurve, firstAtOrAfter, withoutWindows } from "../signal/curve.ts";
import { maskOf } from "../signal/detrend.ts";
import { combine } from "../signal/estimates.ts";
import { isAtGap, measureEvents, type Repetition, repetitionOf, type TransitEvents } from "../signal/events.ts";
import { GLITCH_MARGIN, MOST_GLITCHES, shapeOfEvent } from "../signal/glitch.ts";
import { isRotationResidue } from "../signal/harmonics.ts";
import { type Detection, detect, surroundings } from "../signal/measure.ts";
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
import type { Signal, Workspace } from "./workspace.ts";

const MOST_ROUNDS = 24;
const MOST_FRUITLESS_ROUNDS = 4;
const MOST_SIGNALS = 16;
/** A lone event has no repeats to vouch for it, so it needs more than a periodic signal does. */
const LEAST_SINGLE_SNR = 8;
const LEAST_GLITCH_SNR = 5.5;
const MOST_EVENTS = 60;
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
  const range = searchRange(shortestDays, longestDays, workspace.densitySun);
  const leastSnr = noiseCeiling(countTrials(first, range));
  const distractions: Ephemeris[] = [];
  let firstPeriodogram: Periodogram | null = null;

  for (let round = 0, fruitless = 0; round < MOST_ROUNDS; round++) {
    const known = workspace.signals.length;
    if (workspace.signals.length >= MOST_SIGNALS + request.given.length) {
      request.warnings.push(`The search stopped after ${MOST_SIGNALS} signals, so weaker ones may remain.`);
      break;
    }
    const curve = withoutWindows(workspace.unexplained(), distractions);
    const noise = measureRedNoise(curve);
    const periodogram = searchPeriods(curve, range, noise, workspace.compute);
    firstPeriodogram ??= periodogram;
    const best = bestDetection(workspace, curve, periodogram, range, leastSnr);
    const repetition = best && cleanRepetitionOf(best);
    const allEvents = searchEvents(curve, noise, LEAST_GLITCH_SNR, MOST_EVENTS);
    // Glitches pair up into long periods, so they are all cleared away before a signal of few transits is believed.
    if (!repetition?.repeats || repetition.rest.count < MOST_GLITCHES) {
      const glitches = allEvents.filter((event) => isGlitch(workspace, curve, event));
      distractions.push(...glitches.map(withRecovery));
      if (glitches.length > 0) continue;
    }
    const events = allEvents.filter(({ snr }) => snr >= LEAST_SINGLE_SNR).slice(0, 8);

    if (best && repetition?.repeats && best.snr > 0.9 * (events[0]?.snr ?? 0)) {
      takePeriodic(workspace, best, range, leastSnr, distractions);
      // Anything weaker than a signal that noise could have made is noise.
      if (best.snr < SIGNIFICANT_SNR && events.length === 0) break;
    } else if (events.length > 0) {
      // Events of about the strongest one's size would have paired with it by now, if they could.
      for (const event of events.filter(({ snr }) => snr > 0.75 * events[0].snr))
        takeSingle(workspace, event, distractions);
    } else if (best) {
      distractions.push(maskOf(best.fit));
    } else break;
    // A star that gives only false leads is not worth more rounds.
    fruitless = workspace.signals.length > known ? 0 : fruitless + 1;
    if (fruitless > MOST_FRUITLESS_ROUNDS) break;
  }
  dropFaded(workspace, leastSnr);
  return firstPeriodogram;
}

/** Later masks change the trend and take points away, which can leave an earlier find with nothing to stand on. */
function dropFaded(workspace: Workspace, leastSnr: number): void {
  for (const signal of workspace.signals.filter(({ given }) => given === null).reverse()) {
    if (!standsUp(workspace, signal, leastSnr)) workspace.remove(signal);
  }
}

/** The flux often ramps at the edge of a gap, and gaps can be periodic, so only transits clear of them count. */
function cleanRepetitionOf({ events, fit, redNoise }: Detection): Repetition {
  const weight = events.depth.weight.map((own, at) => (isAtGap(events, at, fit) ? 0 : own));
  return repetitionOf({ value: events.depth.value, weight }, redNoise);
}

function standsUp(workspace: Workspace, signal: Signal, leastSnr: number): boolean {
  const detection = workspace.settle(signal);
  const { fit, snr, events } = detection;
  const isStillGrowing = fit.durationDays > 0.99 * signal.longestDays;
  if (isStillGrowing && events.center.length <= MOST_GLITCHES) return false;
  return fit.periodDays === null ? snr >= LEAST_SINGLE_SNR : snr >= leastSnr && cleanRepetitionOf(detection).repeats;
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
  if (isRotationResidue(longest, workspace.detrended.oscillation)) {
    distractions.push(longest);
    return;
  }
  const signal = workspace.add(longest);
  while (dividePeriod(workspace, signal, range.shortestDays));
  const detection = workspace.settle(signal);
  if (!standsUp(workspace, signal, leastSnr)) {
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

/**
 * A trend absorbs part of each transit that it does not know of, and all of some, so the rest can be found at a
 * multiple of their period. This tries a half and a third, masked, and keeps one whose transits are all alike.
 */
function dividePeriod(workspace: Workspace, signal: Signal, shortestDays: number): boolean {
  const { curve, fit, snr, redNoise } = workspace.settle(signal);
  for (const parts of [2, 3]) {
    const periodDays = (fit.periodDays ?? 0) / parts;
    if (periodDays < Math.max(shortestDays, 4 * fit.durationDays)) continue;
    const isNew = (events: TransitEvents) => (at: number) => events.orbit[at] % parts !== 0;
    const unmasked = measureEvents(curve, { ...fit, periodDays });
    const hint = combine(unmasked.depth, redNoise, isNew(unmasked));
    if (hint.value < Math.max(2 * hint.error, 0.1 * fit.depth)) continue;

    workspace.move(signal, { ...fit, periodDays });
    const divided = workspace.settle(signal);
    const masked = measureEvents(divided.curve, { ...fit, periodDays });
    const added = combine(masked.depth, divided.redNoise, isNew(masked));
    const known = combine(masked.depth, divided.redNoise, (at) => !isNew(masked)(at));
    const isAlike = Math.abs(added.value - known.value) < 3 * Math.hypot(added.error, known.error, 0.05 * known.value);
    if (isAlike && divided.snr > 0.95 * snr && added.value > 0.6 * known.value) return true;
    workspace.move(signal, fit);
  }
  return false;
}

function takeSingle(workspace: Workspace, event: Peak, distractions: Ephemeris[]): void {
  const found = fitPeak(workspace, workspace.unexplained(), event);
  distractions.push(maskOf(event));
  if (found.snr < LEAST_SINGLE_SNR) return;
  if (isLeftover(workspace, found, found.fit)) {
    workspace.skip(found.fit);
    return;
  }
  const signal = workspace.add(found.fit);
  if (!standsUp(workspace, signal, LEAST_SINGLE_SNR)) workspace.remove(signal);
}

function isGlitch(workspace: Workspace, curve: FlatCurve, event: Peak): boolean {
  const found = fitPeak(workspace, surroundings(curve, event.epoch, event.durationDays), event);
  if (isOutlier(found)) return true;
  const { asTransit, asGlitch } = shapeOfEvent(curve, found.fit, found.fit.epoch, found.redNoise);
  return asGlitch > asTransit + 2 * GLITCH_MARGIN;
}

function withRecovery({ epoch, durationDays }: Peak): Ephemeris {
  return { periodDays: null, epoch, durationDays: 2.5 * durationDays + 0.03 };
}

/** A dip that one point makes is a cosmic ray or a bad frame. */
function isOutlier({ curve: { time, flux, weight }, fit }: Detection): boolean {
  const reachDays = fit.durationDays / 2 + 0.02;
  let points = 0;
  for (let point = firstAtOrAfter(time, fit.epoch - reachDays); time[point] < fit.epoch + reachDays; point++) {
    if (weight[point] > 0 && flux[point] < -0.3 * fit.depth) points++;
  }
  return points < 2;
}
