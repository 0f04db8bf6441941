import { kernel } from "../base/addon.ts";

export const HOURS_PER_DAY = 24;
export const PPM = 1e-6;
export const LONGEST_NIGHT_DAYS = 0.7;

/** A detrended light curve. */
export interface FlatCurve {
  time: Float64Array;
  /** Relative flux less 1, so a transit is negative. */
  flux: Float32Array;
  /** 1/variance, and 0 for a point that is left out. */
  weight: Float32Array;
}

/** When transits, or masked stretches of time, fall. The epoch is a centre, on the scale of the curve's times. */
export interface Ephemeris {
  /** Null for a single event. */
  periodDays: number | null;
  epoch: number;
  durationDays: number;
}

const clearWindows = kernel<{ curve: FlatCurve; windows: Ephemeris[] }, { weight: Float32Array }>("clearWindows");

/** The curve with the points inside any of the windows left out. */
export function withoutWindows(curve: FlatCurve, windows: Ephemeris[]): FlatCurve {
  if (windows.length === 0) return curve;
  return { time: curve.time, flux: curve.flux, weight: clearWindows({ curve, windows }).weight };
}

/** The time from the nearest multiple of the period, between minus and plus half a period. */
export function wrapped(days: number, periodDays: number | null): number {
  return periodDays === null ? days : days - periodDays * Math.round(days / periodDays);
}
