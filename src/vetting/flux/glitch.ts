import { counted, rounded } from "../../base/text.ts";
import { GLITCH_MARGIN, MOST_GLITCHES, shapeOfEvent } from "../../signal/glitch.ts";
import { sum } from "../../stats/descriptive.ts";
import { doubt, type Evidence, fail, notRun, pass, type VettingTest } from "../test.ts";

/** The SNR that the dip must keep when a baseline is fitted together with it. */
const LEAST_LOCAL_SNR = 4.5;
/** What a glitch may gain by chance, in χ², beyond its usual gain. */
const CHANCE_GAIN = 7;
/** No event outvotes the others, since another planet's transit may lie across it. */
const LOUDEST_VOTE = 4 * GLITCH_MARGIN;

/** Places and shapes that the search tries for each stretch of one duration. */
const TRIALS_PER_DURATION = 8;

/** A search picks the best of all pairs of times, so what it finds must beat the best that noise has to offer. */
function leastLocalSnrOf({ given, curve: { time }, fit, events }: Evidence): number {
  if (given !== null) return LEAST_LOCAL_SNR;
  const places = (TRIALS_PER_DURATION * (time[time.length - 1] - time[0])) / fit.durationDays;
  return Math.max(LEAST_LOCAL_SNR, Math.sqrt(2 * Math.min(2, events.center.length) * Math.log(Math.max(1, places))));
}

export const glitch: VettingTest = {
  name: "glitch",
  run(evidence) {
    const { curve, fit, events, redNoise } = evidence;
    if (events.center.length > MOST_GLITCHES) return notRun("Glitches do not repeat so often at one period.");
    const shapes = Array.from(events.center, (center) => shapeOfEvent(curve, fit, center, redNoise));
    const localSnr = Math.sqrt(sum(shapes.map(({ asTransit }) => asTransit)));
    const leastSnr = leastLocalSnrOf(evidence);
    if (localSnr < leastSnr) {
      const message = `Against a baseline fitted beside it, the dip has an SNR of only ${rounded(localSnr, 2)}.`;
      return fail("inconclusive", localSnr, leastSnr, message);
    }
    const value = sum(shapes.map(({ asTransit, asGlitch }) => Math.min(asGlitch - asTransit, LOUDEST_VOTE)));
    // Each event gives the glitch its own time, size and recovery, which gain this much on a weak transit's noise.
    const usualGain = GLITCH_MARGIN * shapes.length;
    const threshold = usualGain + CHANCE_GAIN;
    const by = `by ${rounded(Math.abs(value), 2)} in χ² over ${counted(shapes.length, "event")}`;
    const fitsBetter = `A detector's glitch fits better than a transit, ${by}.`;
    if (value > threshold) return fail("false-alarm", value, threshold, fitsBetter);
    if (value > usualGain && evidence.given === null) return fail("inconclusive", value, usualGain, fitsBetter);
    if (value > -GLITCH_MARGIN) return doubt(value, threshold, "A detector's glitch fits about as well as a transit.");
    return pass(value, threshold, `A transit fits better than a detector's glitch, ${by}.`);
  },
};
