import { doubt, inPercent, inSigmas, notRun, pass, type VettingTest } from "../test.ts";
import { localDepthShare } from "./local-depth.ts";

const THRESHOLD = 3;
/** A straight baseline misses a spotted star's curve by about this share of a dip. */
const DEPTH_FLOOR = 0.1;

export const detrending: VettingTest = {
  name: "detrending",
  run(evidence) {
    const { oscillation, fit, lightCurve } = evidence;
    if (oscillation && oscillation.periodDays < 10 * fit.durationDays)
      return notRun("The star varies too fast for a straight baseline.");
    const { value, error, count } = localDepthShare(evidence, lightCurve.flux);
    if (count === 0) return notRun("No transit has data on both sides.");
    const sigmas = Math.abs(value - 1) / Math.hypot(error, DEPTH_FLOOR);
    const gives = `A straight line beside each transit gives ${inPercent(value)} of the spline's depth (${inSigmas(sigmas)})`;
    return sigmas > THRESHOLD
      ? doubt(sigmas, THRESHOLD, `${gives}: the dip depends on the detrending.`)
      : pass(sigmas, THRESHOLD, `${gives}.`);
  },
};
