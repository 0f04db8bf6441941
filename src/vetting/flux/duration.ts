import { rounded } from "../../base/text.ts";
import { densityOf, durationFor, scaledAxisFor } from "../../signal/orbit.ts";
import { doubt, fail, inPercent, notRun, pass, type VettingTest } from "../test.ts";

/** Over a central transit's duration. An eccentric orbit and a poorly known star together seldom pass it. */
const LONGEST = 3;
const SHORTEST_SINGLE = 0.12;
/** A longer transit would put the orbit all but inside the star, whatever the star. */
const LARGEST_DUTY_CYCLE = 0.3;

export const duration: VettingTest = {
  name: "duration",
  run({ fit, star, redNoise, shortestPeriodDays }) {
    const shortestDays = fit.durationDays - 2 * redNoise * fit.errors.durationDays;
    if (fit.periodDays !== null && shortestDays > LARGEST_DUTY_CYCLE * fit.periodDays) {
      const share = fit.durationDays / fit.periodDays;
      return fail(
        "false-alarm",
        share,
        LARGEST_DUTY_CYCLE,
        `The dip fills ${inPercent(share)} of the orbit: no transit does.`,
      );
    }
    const density = densityOf(star);
    const periodDays = fit.periodDays ?? shortestPeriodDays;
    if (density === null || periodDays === null) return notRun("The star's density is not known.");
    const centralDays = durationFor(periodDays, scaledAxisFor(periodDays, density), fit.radiusRatio);
    const value = fit.durationDays / centralDays;
    const lasts = `The dip lasts ${rounded(value, 2)} times as long as a central transit of this star`;
    if (fit.periodDays === null) {
      const atShortest = `${lasts} at ${rounded(periodDays)} d, the shortest period that the data allow.`;
      return value < SHORTEST_SINGLE
        ? fail("false-alarm", value, SHORTEST_SINGLE, atShortest)
        : pass(value, SHORTEST_SINGLE, atShortest);
    }
    if (shortestDays > LONGEST * centralDays)
      return fail("false-positive", value, LONGEST, `${lasts}: it is not on this star.`);
    if (shortestDays > 1.7 * centralDays)
      return doubt(value, LONGEST, `${lasts}: the orbit is eccentric or the star larger.`);
    return pass(value, LONGEST, `${lasts}.`);
  },
};
