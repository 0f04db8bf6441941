import { median } from "../stats/descriptive.ts";

/** Binned folds, centred on the transit, each with median 0 and minimum -1. This is what a data set stores. */
export interface Views {
  /** The whole orbit. */
  global: Float32Array;
  /** Within `localHalfSpan` of the transit. */
  local?: Float32Array;
}

/** Two durations, or half an orbit where that is less. Both it and the duration are in orbits. */
export function localHalfSpan(duration: number): number {
  return Math.min(2 * duration, 0.5);
}

/** Shifts and scales in place, to median 0 and minimum -1. A flat view stays 0. */
export function normalise(view: Float32Array): Float32Array {
  const center = median(view);
  let depth = 0;
  for (let bin = 0; bin < view.length; bin++) depth = Math.max(depth, center - view[bin]);
  for (let bin = 0; bin < view.length; bin++) view[bin] = depth > 0 ? (view[bin] - center) / depth : 0;
  return view;
}
