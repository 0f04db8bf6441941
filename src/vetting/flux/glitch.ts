import { counted, rounded } from "../../base/text.ts";
import { GLITCH_MARGIN, MOST_GLITCHES, shapeOfEvent } from "../../signal/glitch.ts";
import { sum } from "../../stats/descriptive.ts";
import { doubt, fail, notRun, pass, type VettingTest } from "../test.ts";

/** The SNR that the dip must keep when a baseline is fitted together with it. */
const LEAST_LOCAL_SNR = 4.5;
/** No event outvotes the others, since another planet's transit may lie across it. */
const LOUDEST_VOTE = 4 * GLITCH_MARGIN;

export const glitch: VettingTest = {
  name: "glitch",
  run({ curve, fit, events, redNoise }) {
    if (events.center.length > MOST_GLITCHES) return notRun("Glitches do not repeat so often at one period.");
    const shapes = Array.from(events.center, (center) => shapeOfEvent(curve, fit, center, redNoise));
    const localSnr = Math.sqrt(sum(shapes.map(({ asTransit }) => asTransit)));
    if (localSnr < LEAST_LOCAL_SNR) {
      const message = `Against a baseline fitted beside it, the dip has an SNR of only ${rounded(localSnr, 2)}.`;
      return fail("inconclusive", localSnr, LEAST_LOCAL_SNR, message);
    }
    const value = sum(shapes.map(({ asTransit, asGlitch }) => Math.min(asGlitch - asTransit, LOUDEST_VOTE)));
    // Each event gives the glitch its own time, size and recovery, which gain a little on noise alone.
    const threshold = GLITCH_MARGIN * shapes.length;
    const by = `by ${rounded(Math.abs(value), 2)} in χ² over ${counted(shapes.length, "event")}`;
    if (value > threshold)
      return fail("false-alarm", value, threshold, `A detector's glitch fits better than a transit, ${by}.`);
    if (value > -GLITCH_MARGIN) return doubt(value, threshold, "A detector's glitch fits about as well as a transit.");
    return pass(value, threshold, `A transit fits better than a detector's glitch, ${by}.`);
  },
};
