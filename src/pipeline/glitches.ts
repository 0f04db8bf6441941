import type { Ephemeris, FlatCurve } from "../signal/curve.ts";
import { GLITCH_MARGIN, shapeOfEvent } from "../signal/glitch.ts";
import { type Detection, surroundings } from "../signal/measure.ts";
import { type Peak, type RedNoise, searchEvents } from "../signal/search.ts";
import { firstAtOrAfter } from "../stats/descriptive.ts";
import { fitPeak } from "./take-signal.ts";
import type { Workspace } from "./workspace.ts";

const LEAST_SNR = 5.5;
const MOST_EVENTS = 60;

/** Masks for the curve's drops, ramps and low points, which would otherwise pair up into long periods. */
export function findGlitches(workspace: Workspace, curve: FlatCurve, noise: RedNoise): Ephemeris[] {
  return searchEvents(curve, noise, LEAST_SNR, MOST_EVENTS)
    .filter((event) => isGlitch(workspace, curve, event))
    .map(withRecovery);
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
