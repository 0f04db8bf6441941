import { withoutWindows } from "../../signal/curve.ts";
import { combine } from "../../signal/estimates.ts";
import { depthsAgainstSides, measureEvents } from "../../signal/events.ts";
import { surroundings } from "../../signal/measure.ts";
import { quantiles } from "../../stats/descriptive.ts";
import { type Evidence, fail, inPercent, notRun, type Outcome, pass, type VettingTest } from "../test.ts";

const THRESHOLD = 0.65;
const SINGLE_THRESHOLD = 0.5;

function judge(value: number, threshold: number, rival: string): Outcome {
  const size = `${rival} reach ${inPercent(value)} of the dip`;
  return value > threshold
    ? fail("false-alarm", value, threshold, `The dip is one wiggle among others: ${size}.`)
    : pass(value, threshold, `The dip stands alone: ${size}.`);
}

/** A single transit has no phases, so it is set against the stretches of time around it. */
function amongNeighbours({ curve, fit }: Evidence): Outcome {
  const around = withoutWindows(surroundings(curve, fit.epoch, fit.durationDays), [
    { ...fit, durationDays: 2 * fit.durationDays + 0.04 },
  ]);
  const sizes: number[] = [];
  for (let step = 0; step < 8; step++) {
    const epoch = fit.epoch + 0.5 * step * fit.durationDays;
    const { depth, coverage } = measureEvents(around, { ...fit, epoch, periodDays: 4 * fit.durationDays });
    depth.value.forEach((value, at) => {
      if (coverage[at] > 0.5) sizes.push(Math.abs(value));
    });
  }
  // Not quite the largest, which could be another planet's transit.
  return judge(quantiles(sizes, [0.97])[0] / fit.depth, SINGLE_THRESHOLD, "the rises and dips near it");
}

export const uniqueness: VettingTest = {
  name: "uniqueness",
  run(evidence) {
    if (!evidence.folded) return amongNeighbours(evidence);
    const { strongestDip, secondary, tertiary, rise } = evidence.folded.scan;
    if (!strongestDip) return notRun("No data fall at the other phases.");
    // Equal dips with no rise between them are a transit given at a multiple of its period.
    const dips = secondary && rise ? (tertiary?.depth ?? 0) : 0;
    const own = combine(depthsAgainstSides(evidence.events), evidence.redNoise);
    const value = Math.max(dips, rise?.depth ?? 0) / Math.max(own.value, own.error);
    return judge(value, THRESHOLD, "rises and third dips that repeat");
  },
};
