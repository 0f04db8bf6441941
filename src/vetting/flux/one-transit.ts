import { rounded } from "../../base/text.ts";
import { combine, snrOf } from "../../signal/estimates.ts";
import { isAtGap, LEAST_DEPTH_SHARE, repetitionOf } from "../../signal/events.ts";
import { FEW_TRANSITS } from "../../signal/measure.ts";
import { doubt, type Evidence, fail, inPercent, NEEDS_PERIOD, notRun, pass, type VettingTest } from "../test.ts";

/** The time of a well-covered transit that is not there. Among many, one may simply be lost to a glitch. */
function missingTransitOf({ fit, events, redNoise }: Evidence): number | undefined {
  if (events.center.length > FEW_TRANSITS) return undefined;
  return events.center.find((_, at) => {
    const [own, others] = [true, false].map((isOwn) =>
      combine(events.depth, redNoise, (index) => (index === at) === isOwn),
    );
    const isClear = events.coverage[at] > 0.8 && !isAtGap(events, at, fit);
    return (
      isClear && own.value < 0.25 * others.value && others.value - own.value > 5 * Math.hypot(own.error, others.error)
    );
  });
}

export const oneTransit: VettingTest = {
  name: "one-transit",
  run(evidence) {
    const { fit, events, redNoise } = evidence;
    if (fit.periodDays === null) return notRun(NEEDS_PERIOD);
    const { strongest, depthShare, rest, repeats } = repetitionOf(events.depth, redNoise);
    // Where the other transits have too little data to show the depth, they say nothing either way.
    if (events.depth.value[strongest] < 4 * rest.error && !repeats) return notRun("Only one transit is well covered.");
    const others = `the others are ${inPercent(depthShare)} as deep, at SNR ${rounded(snrOf(rest))}`;
    const missing = repeats ? missingTransitOf(evidence) : undefined;
    if (missing !== undefined) {
      const causes = "the period may be wrong, or these may be transits of two planets";
      return doubt(depthShare, LEAST_DEPTH_SHARE, `The transit due at ${missing.toFixed(3)} is missing: ${causes}.`);
    }
    if (repeats)
      return pass(depthShare, LEAST_DEPTH_SHARE, `The signal stands without its strongest transit: ${others}.`);
    const event = `One event, at ${events.center[strongest].toFixed(3)}, makes most of the signal`;
    return fail("inconclusive", depthShare, LEAST_DEPTH_SHARE, `${event}: ${others}. The period may be wrong.`);
  },
};
