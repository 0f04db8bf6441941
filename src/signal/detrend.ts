import { kernel } from "../base/addon.ts";
import { type Compute, ON_ONE_CORE } from "../base/compute.ts";
import type { LightCurve } from "../lightcurve/types.ts";
import { type Ephemeris, type FlatCurve, LONGEST_NIGHT_DAYS, withoutWindows } from "./curve.ts";

/** Rotation or pulsation that was fitted as sinusoids, being too fast for the spline. */
export interface Oscillation {
  periodDays: number;
  amplitude: number;
}

export interface Detrended {
  curve: FlatCurve;
  /** On the scale of the raw flux. */
  trend: Float32Array;
  spacingDays: number;
  oscillation: Oscillation | null;
}

export interface DetrendOptions {
  /** Fixes the spline's knot spacing, and fits nothing else. */
  spacingDays?: number;
  /** Times to leave out altogether. */
  excluded?: Ephemeris[];
}

interface SplineInput {
  /** Raw flux, with each point's weight in the fit, from 0 to 1. */
  curve: FlatCurve;
  breaks: Float64Array;
}

interface Spline {
  trend: Float32Array;
  flux: Float32Array;
  weight: Float32Array;
  spacingDays: number;
  redness: number;
}

interface SplineTask extends SplineInput {
  finestDays: number;
  coarsestDays: number;
}

const splineKernel = kernel<{ tasks: SplineTask[]; threads: number; onGpu: boolean }, { results: Spline[] }>("detrend");
const fitOscillation = kernel<
  SplineInput,
  { model: Float32Array; cyclesPerDay: Float64Array; amplitude: number; parametersPerDay: number }
>("fitOscillation");
const weighByErrors = kernel<
  { time: Float64Array; errors: Float32Array | null; breaks: Float64Array },
  { trust: Float32Array; distrusted: number }
>("weighByErrors");

const COARSEST_SPACING_DAYS = 16;
const FINEST_SPACING_DAYS = 0.06;
const TRANSIT_SAFE_SPACING_DAYS = 0.5;
const GAP_DAYS = 0.4;
const SHORT_CURVE_DAYS = 3;
const MOST_ROOM_DAYS = 0.075;

/** A transit with room for an error in its timing, but never so wide that no baseline is left. */
export function maskOf({ periodDays, epoch, durationDays }: Ephemeris): Ephemeris {
  const wanted = 1.4 * durationDays + 0.025;
  const widest = periodDays === null ? wanted : Math.max(durationDays, 0.4 * periodDays);
  return { periodDays, epoch, durationDays: Math.min(wanted, widest) };
}

/** What the trend must bridge. Its error grows steeply with the width, so a long transit gets less room. */
export function trendMaskOf(transit: Ephemeris): Ephemeris {
  const mask = maskOf(transit);
  return { ...mask, durationDays: Math.min(mask.durationDays, transit.durationDays + MOST_ROOM_DAYS) };
}

/** Detrends one light curve, as often as the known transits change. */
export class Detrender {
  readonly #trusted: FlatCurve;
  readonly #hasDistrust: boolean;
  readonly #breaks: Float64Array;
  readonly #finestDays: number;
  readonly #spacingDays: number | undefined;

  constructor({ time, flux, fluxErr, sources }: LightCurve, { spacingDays, excluded = [] }: DetrendOptions = {}) {
    this.#breaks = Float64Array.from(
      sources.slice(1).filter((source) => !source.continuesPrevious),
      (source) => source.startTime,
    );
    const { trust, distrusted } = weighByErrors({ time, errors: fluxErr, breaks: this.#breaks });
    this.#trusted = withoutWindows({ time, flux, weight: trust }, excluded);
    this.#hasDistrust = distrusted > 0 || excluded.length > 0;
    this.#finestDays = finestSpacingFor(time, Math.min(...sources.map((source) => source.cadenceDays)));
    this.#spacingDays = spacingDays;
  }

  /** The transits are hidden from the fit, so their depths survive, and they stay in the result. */
  detrend(transits: Ephemeris[], compute: Compute = ON_ONE_CORE, spacingDays = this.#spacingDays): Detrended {
    const task = this.#taskFor(transits, spacingDays);
    return this.#finish(task, fitSplines([task], compute)[0], compute);
  }

  /** Many curves with no known transits, their splines fitted as one batch. */
  static detrendAll(detrenders: Detrender[], compute: Compute): Detrended[] {
    const tasks = detrenders.map((detrender) => detrender.#taskFor([]));
    return fitSplines(tasks, compute).map((plain, at) => detrenders[at].#finish(tasks[at], plain, compute));
  }

  #taskFor(transits: Ephemeris[], spacingDays = this.#spacingDays): SplineTask {
    const masks = transits.map(trendMaskOf);
    // Knots much closer than a mask is wide would swing freely across it.
    const bridgeDays = Math.min(
      TRANSIT_SAFE_SPACING_DAYS,
      Math.max(0, ...masks.map((mask) => 0.6 * mask.durationDays)),
    );
    return {
      curve: withoutWindows(this.#trusted, masks),
      breaks: this.#breaks,
      finestDays: spacingDays ?? Math.max(this.#finestDays, bridgeDays),
      coarsestDays: spacingDays ?? COARSEST_SPACING_DAYS,
    };
  }

  #finish(task: SplineTask, plain: Spline, compute: Compute): Detrended {
    const isActive =
      task.finestDays < task.coarsestDays && this.#finestDays < TRANSIT_SAFE_SPACING_DAYS && cost(plain, 0) > 1.2;
    const oscillating = isActive ? fitWithOscillation(task, plain, compute) : null;
    const best = oscillating && oscillating.cost < cost(plain, 0) ? oscillating : { ...plain, oscillation: null };
    const { flux, weight, trend, spacingDays, oscillation } = best;
    if (this.#hasDistrust) multiply(weight, this.#trusted.weight);
    return { curve: { time: this.#trusted.time, flux, weight }, trend, spacingDays, oscillation };
  }
}

/** In a short curve one transit is much of the data, and would win knots close enough to absorb it. */
function finestSpacingFor(time: Float64Array, cadenceDays: number): number {
  const usualDays = Math.max(FINEST_SPACING_DAYS, Math.min(0.1, 4 * cadenceDays));
  let [coveredDays, runDays, longestRunDays] = [0, 0, 0];
  for (let point = 1; point < time.length; point++) {
    const stepDays = time[point] - time[point - 1];
    runDays = stepDays > GAP_DAYS ? 0 : runDays + stepDays;
    if (runDays > 0) coveredDays += stepDays;
    longestRunDays = Math.max(longestRunDays, runDays);
    if (coveredDays > SHORT_CURVE_DAYS && longestRunDays > LONGEST_NIGHT_DAYS) return usualDays;
  }
  return longestRunDays > LONGEST_NIGHT_DAYS ? 2 * TRANSIT_SAFE_SPACING_DAYS : COARSEST_SPACING_DAYS;
}

function fitSplines(tasks: SplineTask[], compute: Compute): Spline[] {
  return compute.run(0, (onGpu) => splineKernel({ tasks, threads: compute.threads, onGpu }).results);
}

/** What a trend costs a search: the red noise that it leaves, and its freedom to absorb transits. 1 is nothing. */
function cost({ redness, spacingDays }: Spline, parametersPerDay: number): number {
  const freedom = (parametersPerDay + 1 / spacingDays) * TRANSIT_SAFE_SPACING_DAYS;
  return Math.max(1, redness) * Math.max(1, freedom) ** 0.3;
}

function fitWithOscillation(
  input: SplineTask,
  plain: Spline,
  compute: Compute,
): (Spline & { oscillation: Oscillation; cost: number }) | null {
  const withoutFlares = input.curve.weight.map((weight, point) => (plain.weight[point] > 0 ? weight : 0));
  const { model, cyclesPerDay, amplitude, parametersPerDay } = fitOscillation({
    ...input,
    curve: { ...input.curve, weight: withoutFlares },
  });
  if (cyclesPerDay.length === 0) return null;
  const raw = input.curve.flux;
  const steady = new Float32Array(raw.length);
  for (let point = 0; point < raw.length; point++) steady[point] = raw[point] - model[point];
  const [spline] = fitSplines([{ ...input, curve: { ...input.curve, flux: steady } }], compute);
  for (let point = 0; point < raw.length; point++) {
    const trend = Math.max(spline.trend[point] + model[point], 0.01);
    spline.flux[point] *= spline.trend[point] / trend;
    spline.trend[point] = trend;
  }
  const oscillation = { periodDays: 1 / cyclesPerDay[0], amplitude };
  return { ...spline, oscillation, cost: cost(spline, parametersPerDay) };
}

function multiply(values: Float32Array, factors: Float32Array): void {
  for (let point = 0; point < values.length; point++) values[point] *= factors[point];
}
