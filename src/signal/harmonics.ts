import type { Ephemeris } from "./curve.ts";
import type { Oscillation } from "./detrend.ts";
import type { Transit } from "./transit.ts";

/** Two planets near a resonance can seem to keep in step for up to about this many orbits. */
export const MOST_ORBITS_IN_STEP = 10;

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

/** Taking out rotation leaves up to about this share of it behind, at the same period. */
export const RESIDUE_SHARE = 0.08;

/** Whether a dip keeps in step with the star's own variation and is too small a part of it to be told from it. */
export function isRotationResidue({ periodDays, depth }: Transit, oscillation: Oscillation | null): boolean {
  if (periodDays === null || oscillation === null || depth > RESIDUE_SHARE * oscillation.amplitude) return false;
  return [1 / 3, 1 / 2, 1, 2].some((ratio) => Math.abs(periodDays / (ratio * oscillation.periodDays) - 1) < 0.005);
}
