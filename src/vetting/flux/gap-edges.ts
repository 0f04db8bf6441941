import { counted } from "../../base/text.ts";
import { combine, snrOf } from "../../signal/estimates.ts";
import { isAtGap } from "../../signal/events.ts";
import { fail, inPercent, pass, SIGNIFICANT_SNR, undermine, type VettingTest } from "../test.ts";

/** The least share of the depth that the undisturbed transits must show. */
const THRESHOLD = 0.5;
/** A momentum dump disturbs the pointing for about this long, so it cannot make a much longer dip. */
const DUMP_DAYS = 0.04;

export const gapEdges: VettingTest = {
  name: "gap-edges",
  run({ events, fit, redNoise, lightCurve }) {
    const reachDays = fit.durationDays / 2 + DUMP_DAYS;
    const dumps = fit.durationDays < 3 * DUMP_DAYS ? lightCurve.momentumDumpTimes : [];
    const isClean = (at: number): boolean =>
      !isAtGap(events, at, fit) && !dumps.some((time) => Math.abs(time - events.center[at]) < reachDays);
    const all = combine(events.depth, redNoise);
    const clean = combine(events.depth, redNoise, isClean);
    const value = clean.value / all.value;
    const disturbed = `${all.count - clean.count} of ${counted(all.count, "transit")}`;
    const where = "at the edge of a gap or at a momentum dump";
    if (clean.count === 0) {
      return undermine(value, THRESHOLD, `Every transit lies ${where}, where the flux is often disturbed.`);
    }
    if (clean.count === 1 && all.count > 1 && snrOf(clean) < SIGNIFICANT_SNR) {
      return fail(
        "inconclusive",
        value,
        THRESHOLD,
        `${disturbed} lie ${where}, and the other is too weak to stand alone.`,
      );
    }
    const message = `${disturbed} lie ${where}; the rest show ${inPercent(value)} of the depth.`;
    const isContradicted = all.value - clean.value > 3 * clean.error && snrOf(clean) < SIGNIFICANT_SNR;
    return value < THRESHOLD && isContradicted
      ? fail("false-alarm", value, THRESHOLD, message)
      : pass(value, THRESHOLD, message);
  },
};
