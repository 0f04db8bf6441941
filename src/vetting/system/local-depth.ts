import { wrapped } from "../../signal/curve.ts";
import { type Combined, combineWithScatter } from "../../signal/estimates.ts";
import { measureShifts } from "../../signal/events.ts";
import type { Detection } from "../../signal/measure.ts";
import { transitFlux } from "../../signal/transit.ts";

/** The dip in undetrended `flux`, against a straight line beside each transit, as a share of the fitted one. */
export function localDepthShare({ curve, fit, redNoise }: Detection, flux: Float32Array): Combined {
  const measured = combineWithScatter(measureShifts(curve, flux, fit), redNoise);
  const model = transitFlux(curve.time, fit);
  let [dip, points] = [0, 0];
  for (let point = 0; point < model.length; point++) {
    if (model[point] === 1 || curve.weight[point] === 0) continue;
    // The same middle part of the transit that the shifts are measured in.
    if (Math.abs(wrapped(curve.time[point] - fit.epoch, fit.periodDays)) >= 0.4 * fit.durationDays) continue;
    dip += 1 - model[point];
    points++;
  }
  return { ...measured, value: (-measured.value * points) / dip, error: (measured.error * points) / dip };
}
