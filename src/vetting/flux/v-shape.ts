import { rounded } from "../../base/text.ts";
import { smallestBody } from "../../signal/planet.ts";
import { doubt, fail, pass, type VettingTest } from "../test.ts";

/** Of impact parameter plus radius ratio. From 1 the body grazes; known grazing planets stay under this. */
const THRESHOLD = 1.35;

export const vShape: VettingTest = {
  name: "v-shape",
  run(evidence) {
    const { impact, radiusRatio } = smallestBody(evidence);
    const value = impact + radiusRatio;
    const reach = `impact parameter plus radius ratio is at least ${rounded(value)}`;
    if (value > THRESHOLD)
      return fail("false-positive", value, THRESHOLD, `The dip is a V, as two stars make: ${reach}.`);
    if (value > 1) return doubt(value, THRESHOLD, `The transit is grazing, so its radius is uncertain: ${reach}.`);
    return pass(value, THRESHOLD, `The dip need not be V-shaped: ${reach}.`);
  },
};
