import { combineWithScatter } from "../../signal/estimates.ts";
import { measureShifts } from "../../signal/events.ts";
import { fail, inPercent, inSigmas, notRun, pass, type VettingTest } from "../test.ts";

/** Of the depth, beyond three sigma. */
const THRESHOLD = 0.5;

export const background: VettingTest = {
  name: "background",
  run({ lightCurve, curve, fit, redNoise }) {
    if (!lightCurve.background) return notRun("The file has no background column.");
    const shifts = measureShifts(curve, lightCurve.background, fit);
    const rise = combineWithScatter(shifts, redNoise);
    if (rise.count === 0) return notRun("No transit has a background on both sides.");
    // The sky curves smoothly over hours, which a lone transit's error cannot show, so it needs a larger rise.
    const threshold = rise.count === 1 ? 2 * THRESHOLD : THRESHOLD;
    const value = Math.max(0, rise.value - 3 * rise.error) / fit.depth;
    const change = `In transit the background changes by ${inPercent(rise.value / fit.depth)} of the depth`;
    const found = `${change} (${inSigmas(Math.abs(rise.value) / rise.error)})`;
    return value > threshold
      ? fail("false-alarm", value, threshold, `${found}: scattered light or an asteroid made the dip.`)
      : pass(value, threshold, `${found}.`);
  },
};
