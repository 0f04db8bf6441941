import { combineWithScatter, difference } from "../../signal/estimates.ts";
import { fail, inPercent, inSigmas, notRun, pass, type VettingTest } from "../test.ts";

/** Of the depth, beyond three sigma. */
const THRESHOLD = 0.25;

export const asymmetry: VettingTest = {
  name: "asymmetry",
  run({ events, redNoise, fit }) {
    const measured = [
      { part: "its two halves", ...combineWithScatter(difference(events.firstHalf, events.secondHalf), redNoise) },
      {
        part: "the levels before and after it",
        ...combineWithScatter(difference(events.before, events.after), redNoise),
      },
    ].filter(({ count }) => count > 0);
    if (measured.length === 0) return notRun("No transit has data on both sides of its middle.");
    const excess = ({ value, error }: (typeof measured)[number]): number => (Math.abs(value) - 3 * error) / fit.depth;
    const worst = measured.reduce((a, b) => (excess(b) > excess(a) ? b : a));
    const size = Math.abs(worst.value);
    const differ = `${worst.part} differ by ${inPercent(size / fit.depth)} of its depth (${inSigmas(size / worst.error)})`;
    return excess(worst) > THRESHOLD
      ? fail("false-alarm", excess(worst), THRESHOLD, `The dip is lopsided, like a detector's glitch: ${differ}.`)
      : pass(Math.max(0, excess(worst)), THRESHOLD, `The dip is symmetric: ${differ}.`);
  },
};
