import type { Compute } from "../base/compute.ts";
import { firstAtOrAfter } from "../stats/descriptive.ts";
import { type FlatCurve, withoutWindows } from "./curve.ts";
import { maskOf } from "./detrend.ts";
import { combine, snrOf } from "./estimates.ts";
import { isNearGap, measureEvents, type TransitEvents } from "./events.ts";
import { type Fold, foldCurve } from "./fold.ts";
import { type PhaseScan, scanPhases } from "./phase-scan.ts";
import { redNoiseAt } from "./search.ts";
import type { TransitFit } from "./transit.ts";

/** A fitted transit with its significance. */
export interface Detection {
  /** The detrended curve without the star's other signals. */
  curve: FlatCurve;
  fit: TransitFit;
  events: TransitEvents;
  /** How much noisier a mean over one transit is than white noise would make it. */
  redNoise: number;
  /** Of the depth, with red noise allowed for; 0 where no transit falls in the data. */
  snr: number;
}

/** Everything that the network and the tests look at. The fold is made once, and both share it. */
export interface Measurement extends Detection {
  /** Null for a single transit, and where no transit falls in the data. */
  folded: { fold: Fold; scan: PhaseScan } | null;
}

/** Up to this many transits, each is weighed against the noise around it. More average such patches out. */
export const FEW_TRANSITS = 6;

/** `leastRedNoise` is for what the curve out of transit cannot show, such as the trend's error across a mask. */
export function detect(curve: FlatCurve, fit: TransitFit, leastRedNoise = 1): Detection {
  const events = measureEvents(curve, fit);
  const outOfTransit = withoutWindows(curve, [maskOf(fit)]);
  const redNoise = Math.max(leastRedNoise, redNoiseAt(outOfTransit, fit.durationDays));
  if (events.center.length <= FEW_TRANSITS) {
    events.center.forEach((center, at) => {
      const excess = redNoiseAt(surroundings(outOfTransit, center, fit.durationDays), fit.durationDays) / redNoise;
      // So short a stretch gives a rough figure, which counts only where it is clearly the worse.
      if (excess > 1.35) widenErrors(events, at, excess);
    });
  }
  // Beside a gap the trend is held on one side only, so a transit there counts only as far as it agrees with the rest.
  const isExposed = (at: number): boolean => isNearGap(events, at, fit);
  const sheltered = combine(events.depth, redNoise, (at) => !isExposed(at));
  events.depth.value.forEach((depth, at) => {
    if (!isExposed(at)) return;
    const error = redNoise / Math.sqrt(events.depth.weight[at]);
    const excess = Math.sqrt(Math.max(0, (depth - sheltered.value) ** 2 - (2 * sheltered.error) ** 2)) / error;
    if (excess > 2) widenErrors(events, at, excess);
  });
  return { curve, fit, events, redNoise, snr: snrOf(combine(events.depth, redNoise)) };
}

function widenErrors(events: TransitEvents, at: number, factor: number): void {
  const { depth, firstHalf, secondHalf, before, after, delayDays } = events;
  for (const { weight } of [depth, firstHalf, secondHalf, before, after, delayDays]) weight[at] /= factor ** 2;
}

/** The stretch of the curve that shows what the noise was like at an event. The event must have a point. */
export function surroundings({ time, flux, weight }: FlatCurve, center: number, durationDays: number): FlatCurve {
  const reachDays = Math.max(1.5, 15 * durationDays);
  const [from, to] = [firstAtOrAfter(time, center - reachDays), firstAtOrAfter(time, center + reachDays)];
  return { time: time.subarray(from, to), flux: flux.subarray(from, to), weight: weight.subarray(from, to) };
}

export function measure(detection: Detection, compute?: Compute): Measurement {
  const { curve, fit, events, redNoise } = detection;
  if (fit.periodDays === null || events.orbit.length === 0) return { ...detection, folded: null };
  const fold = foldCurve(curve, fit.periodDays, fit.epoch, compute);
  return { ...detection, folded: { fold, scan: scanPhases(curve, fold, fit, redNoise) } };
}
