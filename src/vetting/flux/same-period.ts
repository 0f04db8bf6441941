import { rounded } from "../../base/text.ts";
import { wrapped } from "../../signal/curve.ts";
import { driftBetween } from "../../signal/harmonics.ts";
import { fail, inPpm, NEEDS_PERIOD, notRun, pass, type VettingTest } from "../test.ts";

export const samePeriod: VettingTest = {
  name: "same-period",
  run({ fit, curve, others }) {
    if (fit.periodDays === null) return notRun(NEEDS_PERIOD);
    // The same signal listed twice is no companion, and the deeper of two is judged by its secondary eclipse.
    const twin = others.find(
      (other) =>
        other.fit.depth > 1.2 * fit.depth &&
        driftBetween(fit, other.fit, curve.time) < 1 &&
        Math.abs(wrapped(fit.epoch - other.fit.epoch, fit.periodDays)) > other.fit.durationDays,
    );
    if (!twin) return pass(0, 0, "No deeper signal of this star has the same period.");
    const deeper = `A deeper signal (${inPpm(twin.fit.depth)}) has the same period of ${rounded(fit.periodDays, 6)} d`;
    return fail("false-positive", 1, 0, `${deeper}: this dip is its secondary eclipse.`);
  },
};
