import { withoutWindows } from "../../signal/curve.ts";
import { measureEvents } from "../../signal/events.ts";
import { type Evidence, fail, inPercent, notRun, type Outcome, pass, type VettingTest } from "../test.ts";

const THRESHOLD = 0.65;
const SINGLE_THRESHOLD = 0.55;
const NEARBY_DURATIONS = 25;

function judge(value: number, threshold: number, rival: string): Outcome {
  const size = `${rival} reaches ${inPercent(value)} of the dip`;
  return value > threshold
    ? fail("false-alarm", value, threshold, `The dip is one wiggle among others: ${size}.`)
    : pass(value, threshold, `The dip stands alone: ${size}.`);
}

/** A single transit has no phases, so it is set against the stretches of time around it. */
function amongNeighbours({ curve, fit, snr, redNoise }: Evidence): Outcome {
  const around = withoutWindows(curve, [{ ...fit, durationDays: 2 * fit.durationDays + 0.04 }]);
  let strongest = Number.NEGATIVE_INFINITY;
  for (let step = 0; step < 8; step++) {
    const epoch = fit.epoch + 0.5 * step * fit.durationDays;
    const { center, depth } = measureEvents(around, { ...fit, epoch, periodDays: 4 * fit.durationDays });
    center.forEach((time, at) => {
      if (Math.abs(time - fit.epoch) > Math.max(1.5, NEARBY_DURATIONS * fit.durationDays)) return;
      strongest = Math.max(strongest, (Math.abs(depth.value[at]) * Math.sqrt(depth.weight[at])) / redNoise);
    });
  }
  return judge(strongest / snr, SINGLE_THRESHOLD, "the strongest rise or dip near it");
}

export const uniqueness: VettingTest = {
  name: "uniqueness",
  run(evidence) {
    if (!evidence.folded) return amongNeighbours(evidence);
    const { strongestDip, secondary, tertiary, rise } = evidence.folded.scan;
    if (!strongestDip) return notRun("No data fall at the other phases.");
    // Equal dips with no rise between them are a transit given at a multiple of its period.
    const dips = secondary && rise ? (tertiary?.depth ?? 0) : 0;
    const value = Math.max(dips, rise?.depth ?? 0) / evidence.fit.depth;
    return judge(value, THRESHOLD, "the strongest rise or third dip that repeats");
  },
};
