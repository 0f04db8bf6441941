import { kernel } from "../base/addon.ts";
import type { Ephemeris, FlatCurve } from "./curve.ts";
import { type Combined, combine, type Estimates, excessScatter, snrOf } from "./estimates.ts";
import type { Transit } from "./transit.ts";

/** Each transit that has a usable point, measured on its own. */
export interface TransitEvents {
  /** Periods from the epoch. */
  orbit: Float64Array;
  center: Float64Array;
  /** The share of the transit that has points. */
  coverage: Float64Array;
  /** To the nearest gap or end of the data, up to two durations. */
  gapDistanceDays: Float64Array;
  depth: Estimates;
  firstHalf: Estimates;
  secondHalf: Estimates;
  /** The flux on either side. */
  before: Estimates;
  after: Estimates;
  /** To first order, so only for delays well under the duration. */
  delayDays: Estimates;
}

/** How a signal stands without its strongest event. */
export interface Repetition {
  strongest: number;
  /** The depth of the other events, as a share of the strongest one's. */
  depthShare: number;
  rest: Combined;
  repeats: boolean;
}

const eventsKernel = kernel<{ curve: FlatCurve; transit: Transit }, TransitEvents>("measureEvents");
const shiftsKernel = kernel<{ curve: FlatCurve; values: Float32Array; windows: Ephemeris }, Estimates>("measureShifts");

export const LEAST_DEPTH_SHARE = 0.4;

export function measureEvents(curve: FlatCurve, transit: Transit): TransitEvents {
  return eventsKernel({ curve, transit });
}

/** Whether a transit lacks a baseline on one side. */
export function isAtGap({ gapDistanceDays }: TransitEvents, at: number, { durationDays }: Ephemeris): boolean {
  return gapDistanceDays[at] <= 0.75 * durationDays;
}

/** Whether the trend under a transit is held on one side only. */
export function isNearGap({ gapDistanceDays }: TransitEvents, at: number, { durationDays }: Ephemeris): boolean {
  return gapDistanceDays[at] < 1.5 * durationDays;
}

/** For each transit, how far `values` lie from a line through the points beside it. */
export function measureShifts(curve: FlatCurve, values: Float32Array, windows: Ephemeris): Estimates {
  return shiftsKernel({ curve, values, windows });
}

/** Whether a signal is more than one event: the others must show it too, as deeply as their noise lets one tell. */
export function repetitionOf(depth: Estimates, redNoise: number): Repetition {
  let strongest = 0;
  const snrAt = (index: number): number => (depth.value[index] * Math.sqrt(depth.weight[index])) / redNoise;
  for (let index = 1; index < depth.value.length; index++) if (snrAt(index) > snrAt(strongest)) strongest = index;
  const rest = combine(depth, redNoise, (index) => index !== strongest);
  const own = depth.value[strongest];
  const depthShare = own > 0 ? rest.value / own : 0;
  // Any two glitches make a period, so a pair must match more closely than many events need to.
  const leastShare = rest.count > 1 ? LEAST_DEPTH_SHARE : 0.7;
  const isAsDeep =
    rest.count > 0 &&
    (depthShare > leastShare || own - rest.value < 3 * Math.hypot(own / snrAt(strongest), rest.error));
  // With many events, a glitch on top of one of them says nothing against the others.
  const standsAlone = rest.count >= 3 && snrOf(rest) > Math.max(6, 4 * excessScatter(rest));
  return { strongest, depthShare, rest, repeats: standsAlone || (isAsDeep && snrOf(rest) > 3) };
}

/** Each event's depth against the flux on either side of it, not against the trend. A `sign` of -1 measures rises. */
export function depthsAgainstSides({ depth, before, after }: TransitEvents, sign = 1): Estimates {
  const local = { value: new Float64Array(depth.value.length), weight: new Float64Array(depth.value.length) };
  for (let index = 0; index < local.value.length; index++) {
    const sideWeight = before.weight[index] + after.weight[index];
    if (sideWeight === 0) continue;
    const level = (before.weight[index] * before.value[index] + after.weight[index] * after.value[index]) / sideWeight;
    local.value[index] = sign * (depth.value[index] + level);
    local.weight[index] = 1 / (1 / depth.weight[index] + 1 / sideWeight);
  }
  return local;
}
