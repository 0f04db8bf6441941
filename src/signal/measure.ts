import type { FlatCurve } from "./curve.ts";
import { withoutWindows } from "./curve.ts";
import { maskOf } from "./detrend.ts";
import { combine, snrOf } from "./estimates.ts";
import { measureEvents, type TransitEvents } from "./events.ts";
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

export function detect(curve: FlatCurve, fit: TransitFit): Detection {
  const events = measureEvents(curve, fit);
  const redNoise = redNoiseAt(withoutWindows(curve, [maskOf(fit)]), fit.durationDays);
  return { curve, fit, events, redNoise, snr: snrOf(combine(events.depth, redNoise)) };
}

export function measure(detection: Detection): Measurement {
  const { curve, fit, events, redNoise } = detection;
  if (fit.periodDays === null || events.orbit.length === 0) return { ...detection, folded: null };
  const fold = foldCurve(curve, fit.periodDays, fit.epoch);
  return { ...detection, folded: { fold, scan: scanPhases(curve, fold, fit, redNoise) } };
}
