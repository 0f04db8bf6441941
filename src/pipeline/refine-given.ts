import { rounded } from "../base/text.ts";
import { type Ephemeris, type FlatCurve, HOURS_PER_DAY, wrapped } from "../signal/curve.ts";
import { type Detection, detect } from "../signal/measure.ts";
import { durationFor, scaledAxisFor } from "../signal/orbit.ts";
import {
  measureRedNoise,
  type Peak,
  searchEvents,
  searchPeriods,
  searchRange,
  strongestPeaks,
} from "../signal/search.ts";
import { fitTransit, transitWithDepth } from "../signal/transit.ts";
import { SIGNIFICANT_SNR } from "../vetting/test.ts";
import { DEFAULT_SHORTEST_PERIOD_DAYS, type GivenSignal, type StarRequest } from "./request.ts";
import { dividePeriod } from "./take-signal.ts";
import type { Signal, Workspace } from "./workspace.ts";

/** A catalogue's period is taken to be good to this share, or to its last digit, but at worst to the second share. */
const USUAL_PERIOD_ERROR = 2e-4;
const WORST_PERIOD_ERROR = 0.02;
/** From this SNR, a fit that has stayed where it began needs no search around it. */
const CERTAIN_SNR = 15;
/** Tight, so that a binary given at its true period keeps it unless its eclipses cannot be told apart. */
const TWIN_DEPTH_FLOOR = 0.005;

/** Adds the given signals, each refined against the data as far as its precision leaves room for. */
export function refineGiven(workspace: Workspace, request: StarRequest, time: Float64Array): void {
  const timed = request.given.flatMap((given) =>
    given.epoch === null
      ? []
      : [workspace.add(transitWithDepth(ephemerisOf(given, given.epoch, workspace), 1e-3, workspace.limb), given)],
  );
  for (const given of request.given.filter(({ epoch }) => epoch === null)) {
    const curve = workspace.curveOf(null);
    const peak = searchAround(curve, given, workspace) ?? ephemerisOf(given, time[0], workspace);
    const signal = workspace.add(workspace.startFrom(curve, peak), given);
    if (workspace.settle(signal).snr < SIGNIFICANT_SNR)
      hold(workspace, signal, ephemerisOf(given, peak.epoch, workspace));
  }
  for (const signal of timed) refine(workspace, signal, signal.given as GivenSignal);
  for (const signal of workspace.signals.filter(({ isTimingFixed }) => !isTimingFixed)) undoMultiple(workspace, signal);
}

/** Catalogues list some planets at a multiple of their period, where their other transits would pass for eclipses. */
function undoMultiple(workspace: Workspace, signal: Signal): void {
  const givenDays = signal.transit.periodDays;
  while (dividePeriod(workspace, signal, DEFAULT_SHORTEST_PERIOD_DAYS, TWIN_DEPTH_FLOOR));
  const parts = Math.round((givenDays ?? 1) / (signal.transit.periodDays ?? 1));
  if (parts === 1) return;
  const twins = parts === 2 ? " Twin stars would look the same." : "";
  signal.notes.push(`${parts} equal dips come in each given period, so it is divided by ${parts}.${twins}`);
}

function ephemerisOf({ periodDays, durationDays }: GivenSignal, epoch: number, { densitySun }: Workspace): Ephemeris {
  const usualDays = (period: number): number =>
    Math.min(0.2 * period, durationFor(period, scaledAxisFor(period, densitySun ?? 1), 0, 0.5));
  return { periodDays, epoch, durationDays: durationDays ?? usualDays(periodDays ?? 1) };
}

function periodErrorOf({ periodDays, rounding }: GivenSignal): number {
  return Math.min(rounding.periodDays + USUAL_PERIOD_ERROR * (periodDays ?? 0), WORST_PERIOD_ERROR * (periodDays ?? 0));
}

/** The best dip at any phase among the periods that the given one could be; for a single transit, the best near it. */
function searchAround(curve: FlatCurve, given: GivenSignal, { densitySun, compute }: Workspace): Peak | undefined {
  const { periodDays, durationDays, epoch } = given;
  const spanDays = curve.time[curve.time.length - 1] - curve.time[0];
  if (periodDays === null || periodDays > spanDays) {
    const events = searchEvents(curve, measureRedNoise(curve), SIGNIFICANT_SNR, 20);
    const nearest = events.find((event) => epoch === null || Math.abs(wrapped(event.epoch - epoch, periodDays)) < 1);
    return nearest && { ...nearest, periodDays };
  }
  const error = periodErrorOf(given);
  const range = searchRange(Math.max(0.01, periodDays - error), periodDays + error, epoch === null ? densitySun : null);
  if (durationDays !== null) range.durationAtOneDay = durationDays / Math.cbrt(periodDays);
  // Few trials fit in so narrow a range, so the search overshoots its long end; this centres it again.
  range.shortestDays = Math.max(
    0.01,
    Math.min(range.shortestDays, periodDays * (1 - (0.1 * range.durationAtOneDay) / spanDays)),
  );
  return strongestPeaks(searchPeriods(curve, range, measureRedNoise(curve), compute), range, 1)[0];
}

/** How far the given ephemeris may be off at a time. */
function toleranceAt(time: number, start: Ephemeris, given: GivenSignal): number {
  if (start.periodDays === null) return start.durationDays + given.rounding.epoch;
  const orbits = Math.abs(time - start.epoch) / start.periodDays;
  return Math.min(start.durationDays + given.rounding.epoch + orbits * periodErrorOf(given), 0.25 * start.periodDays);
}

/** How far a fit's transit lies from the given ephemeris, at whichever end of the data they agree best and worst. */
function slipsOf({ fit, events }: Detection, start: Ephemeris): { time: number; days: number }[] {
  const times = events.center.length > 0 ? [events.center[0], events.center[events.center.length - 1]] : [fit.epoch];
  return times
    .map((time) => ({ time, days: Math.abs(wrapped(time - start.epoch, start.periodDays)) }))
    .sort((a, b) => a.days - b.days);
}

function refine(workspace: Workspace, signal: Signal, given: GivenSignal): void {
  const start = signal.transit;
  const curve = workspace.curveOf(signal);
  const atGiven = detect(curve, fitTransit(curve, workspace.startFrom(curve, start)));
  const spanDays = curve.time[curve.time.length - 1] - curve.time[0];
  const roundingDrift = (given.rounding.periodDays * spanDays) / (start.periodDays ?? Infinity);
  const hasStayed =
    Math.max(roundingDrift, ...slipsOf(atGiven, start).map(({ days }) => days)) < start.durationDays / 4;
  const improve = (known: Detection, asked: GivenSignal, leastSnr = 1.05 * known.snr + 0.5): Detection => {
    const peak = searchAround(curve, asked, workspace);
    if (!peak || peak.snr <= 0.8 * SIGNIFICANT_SNR) return known;
    const found = detect(curve, fitTransit(curve, workspace.startFrom(curve, peak)));
    if (found.snr <= Math.max(SIGNIFICANT_SNR, leastSnr)) return known;
    const [nearest] = slipsOf(found, start);
    const widest = { ...start, durationDays: Math.max(start.durationDays, found.fit.durationDays / 2) };
    if (nearest.days <= toleranceAt(nearest.time, widest, given)) return found;
    if (known.snr < SIGNIFICANT_SNR) signal.notes = [describeElsewhere(found)];
    return known;
  };
  let best = atGiven.snr < CERTAIN_SNR || !hasStayed || given.durationDays === null ? improve(atGiven, given) : atGiven;
  // A fit moves its duration only so far, and a duration may be in the wrong unit.
  const anyDuration = { ...given, durationDays: null };
  const isOdd = given.periodDays !== null && differ(ephemerisOf(anyDuration, start.epoch, workspace), start);
  // One that suits the star is not lengthened, since mistimed transits smear into a longer dip.
  const mayChange = isOdd || given.periodDays === null || best.fit.durationDays < start.durationDays;
  if (given.durationDays !== null && mayChange && differ(best.fit, start)) best = improve(best, anyDuration, best.snr);
  else if (given.durationDays !== null && isOdd) best = improve(best, anyDuration);
  if (best.snr < SIGNIFICANT_SNR) {
    hold(workspace, signal, start);
    return;
  }
  const farthestDays = slipsOf(best, start).at(-1)?.days ?? 0;
  if (farthestDays > best.fit.durationDays / 2) {
    signal.notes.push(
      `The given ephemeris is stale: the transits lie up to ${rounded(HOURS_PER_DAY * farthestDays, 2)} h from it.`,
    );
  }
  if (given.durationDays !== null && differ(best.fit, start, 2.5)) {
    const hours = rounded(HOURS_PER_DAY * given.durationDays);
    signal.notes.push(`The given duration of ${hours} h does not fit the data, so it is measured afresh.`);
  }
  signal.longestDays = Math.max(signal.longestDays, 1.5 * best.fit.durationDays);
  workspace.adopt(signal, best);
}

function differ(first: Ephemeris, second: Ephemeris, factor = 1.7): boolean {
  return Math.abs(Math.log(first.durationDays / second.durationDays)) > Math.log(factor);
}

function hold(workspace: Workspace, signal: Signal, ephemeris: Ephemeris): void {
  signal.isTimingFixed = true;
  workspace.move(signal, workspace.startFrom(workspace.curveOf(signal), ephemeris));
}

function describeElsewhere({ fit, snr }: Detection): string {
  const dip = `A dip of SNR ${rounded(snr)} lies at epoch ${fit.epoch.toFixed(4)}`;
  return `${dip}, too far from the given one to be taken for it. Leave out the epoch to score it.`;
}
