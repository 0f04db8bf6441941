import { clamp, median, quantiles } from "../stats/descriptive.ts";
import { Profile } from "./profile.ts";
import { localHalfSpan, type Views } from "./views.ts";

export interface Dip {
  phase: number;
  /** Below the baseline, over one transit's width, on the global view's scale. */
  depth: number;
}

/** What a signal's views show. Phases and widths are in orbits, with the transit at 0. */
export interface Dips {
  global: Profile;
  /** The stored local view, or the global one where there is none. */
  local: Profile;
  localHalfSpan: number;
  /** The transit's duration. */
  width: number;
  baseline: number;
  /** The scatter of the global view over one transit's width, were its bins independent. */
  whiteNoise: number;
  /** That scatter as found outside the transit. */
  redNoise: number;
  primary: Dip;
  /** The deepest dip outside the transit, and the deepest outside both. */
  secondary: Dip;
  tertiary: Dip;
  /** The highest rise outside the transit, as a negative depth. */
  bump: Dip;
  /** The global view averaged over one transit's width, at even steps round the orbit. */
  smoothed: Float32Array;
  /** The share of the global view's bins that lie exactly on its median, as empty ones do. */
  emptyShare: number;
}

/** Views are stored with about three digits, so less noise than this is rounding. */
const NOISE_FLOOR = 1e-4;
const MAX_NOISE_SAMPLES = 400;

/** From differences between bins two apart, since neighbouring bins may share points. */
export function binNoise(view: Float32Array): number {
  const stride = Math.ceil(view.length / MAX_NOISE_SAMPLES);
  const steps = [];
  for (let bin = 2; bin < view.length; bin += stride) {
    if (view[bin] !== 0 && view[bin - 2] !== 0) steps.push(Math.abs(view[bin] - view[bin - 2]));
  }
  return steps.length > 0 ? 1.048 * median(steps) : 0;
}

const phaseAt = (step: number, steps: number): number => (step + 0.5) / steps - 0.5;

/** The step where `sign × smoothed` is lowest, farther than `gap` from each avoided phase; -1 where there is none. */
function lowestStep(smoothed: Float32Array, sign: number, avoided: number[], gap: number): number {
  let lowest = -1;
  for (let step = 0; step < smoothed.length; step++) {
    if (lowest >= 0 && sign * smoothed[step] >= sign * smoothed[lowest]) continue;
    const phase = phaseAt(step, smoothed.length);
    if (avoided.every((other) => Math.abs(phase - other - Math.round(phase - other)) > gap)) lowest = step;
  }
  return lowest;
}

/** `duty` is the transit's duration as a share of the period. */
export function measureDips(views: Views, duty: number): Dips {
  const global = new Profile(views.global, 0.5);
  const width = clamp(duty, 1e-5, 0.5);
  const box = clamp(width, global.binWidth, 0.2);
  const gap = 1.25 * box + global.binWidth;
  const steps = Math.min(views.global.length, Math.max(201, 2 * Math.ceil(2 / box) + 1));
  const smoothed = global.sample(0, 0.5, steps, box);

  const stride = Math.ceil(steps / MAX_NOISE_SAMPLES);
  const outside = [];
  for (let step = 0; step < steps; step += stride) {
    if (Math.abs(phaseAt(step, steps)) > gap) outside.push(smoothed[step]);
  }
  const [low, baseline, high] = quantiles(outside, [0.16, 0.5, 0.84]);
  const whiteNoise = Math.max(binNoise(views.global), NOISE_FLOOR) * Math.sqrt(global.binWidth / box);

  const extreme = (sign: number, avoided: number[]): Dip => {
    const step = lowestStep(smoothed, sign, avoided, gap);
    return step < 0 ? { phase: 0.5, depth: 0 } : { phase: phaseAt(step, steps), depth: baseline - smoothed[step] };
  };
  const secondary = extreme(1, [0]);
  let empty = 0;
  for (let bin = 0; bin < views.global.length; bin++) if (views.global[bin] === 0) empty++;

  return {
    global,
    local: views.local ? new Profile(views.local, localHalfSpan(width)) : global,
    localHalfSpan: localHalfSpan(width),
    width,
    baseline,
    whiteNoise,
    redNoise: Math.max((high - low) / 2, whiteNoise / 2),
    primary: { phase: 0, depth: baseline - global.mean(0, 0.8 * box) },
    secondary,
    tertiary: extreme(1, [0, secondary.phase]),
    bump: extreme(-1, [0]),
    smoothed,
    emptyShare: empty / views.global.length,
  };
}
