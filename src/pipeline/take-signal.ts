import { findAliases, longestEquivalent } from "../signal/aliases.ts";
import type { Ephemeris, FlatCurve } from "../signal/curve.ts";
import { maskOf } from "../signal/detrend.ts";
import { combine, excessScatter } from "../signal/estimates.ts";
import { isAtGap, measureEvents, type Repetition, repetitionOf, type TransitEvents } from "../signal/events.ts";
import { MOST_GLITCHES } from "../signal/glitch.ts";
import { isRotationResidue } from "../signal/harmonics.ts";
import { type Detection, detect } from "../signal/measure.ts";
import type { Peak, SearchRange } from "../signal/search.ts";
import { fitTransit } from "../signal/transit.ts";
import { isLeftover } from "./leftovers.ts";
import type { Signal, Workspace } from "./workspace.ts";

/** A lone event has no repeats to vouch for it, so it needs more than a periodic signal does. */
export const LEAST_SINGLE_SNR = 8;

/** The flux often ramps at the edge of a gap, and gaps can be periodic, so only transits clear of them count. */
export function cleanRepetitionOf({ events, fit, redNoise }: Detection): Repetition {
  const weight = events.depth.weight.map((own, at) => (isAtGap(events, at, fit) ? 0 : own));
  return repetitionOf({ value: events.depth.value, weight }, redNoise);
}

export function standsUp(workspace: Workspace, signal: Signal, leastSnr: number): boolean {
  const detection = workspace.settle(signal);
  const { fit, snr, events } = detection;
  const isStillGrowing = fit.durationDays > 0.99 * signal.longestDays;
  if (isStillGrowing && events.center.length <= MOST_GLITCHES) return false;
  return fit.periodDays === null ? snr >= LEAST_SINGLE_SNR : snr >= leastSnr && cleanRepetitionOf(detection).repeats;
}

export function fitPeak(workspace: Workspace, curve: FlatCurve, peak: Peak): Detection {
  // A box fits a transit's full depth, which is shorter than the whole of it.
  const start = workspace.startFrom(curve, { ...peak, durationDays: 1.1 * peak.durationDays });
  return detect(curve, fitTransit(curve, start));
}

export function takePeriodic(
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
  while (dividePeriod(workspace, signal, range.shortestDays, 0.05));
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
 * `depthFloor` is the share by which their depths may differ beyond the noise, as one sigma.
 */
export function dividePeriod(workspace: Workspace, signal: Signal, shortestDays: number, depthFloor: number): boolean {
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
    const error = Math.hypot(added.error, known.error) * Math.min(2, excessScatter(added, known));
    const isAlike = Math.abs(added.value - known.value) < 3 * Math.hypot(error, depthFloor * known.value);
    if (isAlike && divided.snr > 0.95 * snr && added.value > 0.6 * known.value) return true;
    workspace.move(signal, fit);
  }
  return false;
}

export function takeSingle(workspace: Workspace, event: Peak, distractions: Ephemeris[]): void {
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
