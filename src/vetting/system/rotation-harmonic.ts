import { rounded } from "../../base/text.ts";
import type { StellarActivity } from "../../signal/rotation.ts";
import { doubt, type Evidence, fail, inPercent, NEEDS_PERIOD, notRun, pass, type VettingTest } from "../test.ts";

/** The mismatch, as a share, below which two periods count as one. */
const THRESHOLD = 0.01;
/** Of the orbit. Tides can lock a star to its planet, but no planet's transit is this long. */
const SPOT_DUTY_CYCLE = 0.2;
const HARMONICS = [
  [1, "equals"],
  [1 / 2, "is half"],
  [1 / 3, "is a third of"],
  [2, "is twice"],
] as const;

export const rotationHarmonic: VettingTest<Evidence & { activity: StellarActivity }> = {
  name: "rotation-harmonic",
  run({ fit: { periodDays, durationDays }, activity: { rotationDays } }) {
    if (periodDays === null) return notRun(NEEDS_PERIOD);
    if (rotationDays === null) return notRun("The star shows no rotation.");
    const mismatchOf = (multiple: number): number => Math.abs(periodDays / (multiple * rotationDays) - 1);
    const [multiple, relation] = HARMONICS.reduce((a, b) => (mismatchOf(b[0]) < mismatchOf(a[0]) ? b : a));
    const value = mismatchOf(multiple);
    const rotation = `the star's rotation of ${rounded(rotationDays)} d`;
    if (value > THRESHOLD) return pass(value, THRESHOLD, `The period is no harmonic of ${rotation}.`);
    const matches = `The period ${relation} ${rotation}`;
    const share = durationDays / periodDays;
    return share > SPOT_DUTY_CYCLE
      ? fail(
          "false-alarm",
          value,
          THRESHOLD,
          `${matches}, and the dip fills ${inPercent(share)} of it: this is a spot.`,
        )
      : doubt(value, THRESHOLD, `${matches}: spots, or a close companion's tides or light, could be the cause.`);
  },
};
