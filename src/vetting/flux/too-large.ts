import { rounded } from "../../base/text.ts";
import { EARTHS_PER_SUN_RADIUS } from "../../signal/orbit.ts";
import { radiusErrorShareOf, smallestBody } from "../../signal/planet.ts";
import { fail, notRun, pass, type VettingTest } from "../test.ts";

/** In Earth radii: about the most inflated hot Jupiters. */
const THRESHOLD = 23;

export const tooLarge: VettingTest = {
  name: "too-large",
  run(evidence) {
    const { star } = evidence;
    if (star.radiusSun === null) return notRun("The star's radius is not known.");
    const smallestStar = star.radiusSun / (1 + radiusErrorShareOf(star));
    const value = smallestBody(evidence).radiusRatio * smallestStar * EARTHS_PER_SUN_RADIUS;
    const size = `at least ${rounded(value)} Earth radii`;
    return value > THRESHOLD
      ? fail("false-positive", value, THRESHOLD, `The body is too large for a planet: ${size}.`)
      : pass(value, THRESHOLD, `The body can be the size of a planet: ${size}.`);
  },
};
