import { rounded } from "../../base/text.ts";
import { driftBetween } from "../../signal/harmonics.ts";
import type { Measurement } from "../../signal/measure.ts";
import { EARTHS_PER_SUN_RADIUS, massOf } from "../../signal/orbit.ts";
import { doubt, type Evidence, NEEDS_PERIOD, notRun, pass, type VettingTest } from "../test.ts";

/** In mutual Hill radii. Two circular orbits any closer can meet (Gladman 1993). */
const THRESHOLD = 2 * Math.sqrt(3);
const EARTHS_PER_SUN_MASS = 332_946;

/** After Chen and Kipping (2017). A giant's radius says little of its mass, so it is given a light one. */
function massEarthFor(radiusEarth: number): number {
  return radiusEarth < 1.23 ? 0.97 * radiusEarth ** 3.58 : Math.min(100, 1.44 * radiusEarth ** 1.7);
}

export const stability: VettingTest<Evidence & { siblings: Measurement[] }> = {
  name: "stability",
  run({ fit, curve, star, siblings }) {
    const { periodDays } = fit;
    if (periodDays === null) return notRun(NEEDS_PERIOD);
    // The same signal may be listed twice.
    const others = siblings.filter(
      (other) => other.fit.periodDays !== null && driftBetween(fit, other.fit, curve.time) > 1,
    );
    if (others.length === 0) return notRun("The star has no other candidate with a period.");
    const [starMass, starRadius] = [massOf(star), star.radiusSun];
    if (starMass === null || starRadius === null) return notRun("The star's mass and radius are not known.");
    const shareOf = ({ radiusRatio }: typeof fit): number =>
      massEarthFor(radiusRatio * starRadius * EARTHS_PER_SUN_RADIUS) / EARTHS_PER_SUN_MASS / starMass;
    const gaps = others.map((other) => {
      const otherDays = other.fit.periodDays ?? periodDays;
      const axisRatio = (otherDays / periodDays) ** (2 / 3);
      const hillRadius = (Math.cbrt((shareOf(fit) + shareOf(other.fit)) / 3) * (1 + axisRatio)) / 2;
      return { otherDays, value: Math.abs(axisRatio - 1) / hillRadius };
    });
    const { otherDays, value } = gaps.reduce((a, b) => (b.value < a.value ? b : a));
    const apart = `${rounded(value, 2)} mutual Hill radii from the candidate at ${rounded(otherDays, 5)} d`;
    return value < THRESHOLD
      ? doubt(value, THRESHOLD, `The orbit is only ${apart}: both cannot be planets of this star.`)
      : pass(value, THRESHOLD, `The orbit is stable, ${apart}.`);
  },
};
