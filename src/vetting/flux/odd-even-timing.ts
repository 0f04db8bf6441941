import { rounded } from "../../base/text.ts";
import { fail, inSigmas, NEEDS_PERIOD, notRun, pass, type VettingTest } from "../test.ts";
import { compareParities, NEEDS_BOTH } from "./odd-even.ts";

const THRESHOLD = 6;
/** A neighbouring planet can make transits come early and late in turn, by about this share of their duration. */
const TIMING_FLOOR = 0.02;

export const oddEvenTiming: VettingTest = {
  name: "odd-even-timing",
  run(evidence) {
    const { periodDays, durationDays } = evidence.fit;
    if (periodDays === null) return notRun(NEEDS_PERIOD);
    const parities = compareParities(evidence, evidence.events.delayDays);
    if (!parities) return notRun(NEEDS_BOTH);
    const { odd, even, error } = parities;
    if (Math.min(odd.count, even.count) < 3) return notRun("It needs three odd transits and three even ones.");
    const days = Math.abs(odd.value - even.value);
    const sigmas = days / Math.hypot(error, TIMING_FLOOR * durationDays);
    const offset = `${rounded(days * 1440, 2)} min (${inSigmas(sigmas)})`;
    if (sigmas <= THRESHOLD)
      return pass(sigmas, THRESHOLD, `Odd and even transits keep the same time, within ${offset}.`);
    const binary = `This is an eccentric binary found at half its period of ${rounded(2 * periodDays, 6)} d`;
    return fail("false-positive", sigmas, THRESHOLD, `Odd and even transits are offset by ${offset}. ${binary}.`);
  },
};
