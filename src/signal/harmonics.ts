import type { Ephemeris } from "./curve.ts";

/**
 * How far, in durations, two signals slip against each other across the data if the first one's period is taken as
 * `multiple` times the second's. Under 1 they keep in step.
 */
export function driftBetween(first: Ephemeris, second: Ephemeris, time: Float64Array, multiple = 1): number {
  if (first.periodDays === null || second.periodDays === null) return Number.POSITIVE_INFINITY;
  const orbits = Math.max(1, (time[time.length - 1] - time[0]) / first.periodDays);
  const slipDays = orbits * Math.abs(first.periodDays - multiple * second.periodDays);
  return slipDays / Math.min(first.durationDays, second.durationDays);
}

/** Whether one period is a whole multiple of the other, up to `most`, so closely that the signals keep in step. */
export function areHarmonics(first: Ephemeris, second: Ephemeris, time: Float64Array, most: number): boolean {
  if (first.periodDays === null || second.periodDays === null) return false;
  const [longer, shorter] = first.periodDays > second.periodDays ? [first, second] : [second, first];
  const multiple = Math.round(Math.max(first.periodDays / second.periodDays, second.periodDays / first.periodDays));
  return multiple <= most && driftBetween(longer, shorter, time, multiple) < (multiple === 1 ? 1 : 0.5);
}
