import { rounded } from "../../base/text.ts";
import { snrOf } from "../../signal/estimates.ts";
import { LEAST_DEPTH_SHARE, repetitionOf } from "../../signal/events.ts";
import { fail, inPercent, NEEDS_PERIOD, notRun, pass, type VettingTest } from "../test.ts";

export const oneTransit: VettingTest = {
  name: "one-transit",
  run({ fit, events, redNoise }) {
    if (fit.periodDays === null) return notRun(NEEDS_PERIOD);
    const { strongest, depthShare, rest, repeats } = repetitionOf(events.depth, redNoise);
    // Where the other transits have too little data to show the depth, they say nothing either way.
    if (events.depth.value[strongest] < 4 * rest.error && !repeats) return notRun("Only one transit is well covered.");
    const others = `the others are ${inPercent(depthShare)} as deep, at SNR ${rounded(snrOf(rest))}`;
    if (repeats)
      return pass(depthShare, LEAST_DEPTH_SHARE, `The signal stands without its strongest transit: ${others}.`);
    const event = `One event, at ${events.center[strongest].toFixed(3)}, makes most of the signal`;
    return fail("inconclusive", depthShare, LEAST_DEPTH_SHARE, `${event}: ${others}. The period may be wrong.`);
  },
};
