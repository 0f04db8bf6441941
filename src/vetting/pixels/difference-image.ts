import { rounded } from "../../base/text.ts";
import { lengthOf } from "../../lightcurve/sky.ts";
import { fail, inSigmas, notRun, pass, type VettingTest } from "../test.ts";
import { type PixelEvidence, pixelObstacle } from "./evidence.ts";
import { errorOf, exclusionRadiusOf } from "./locate.ts";

export const OFF_TARGET_SIGMAS = 3;

export const differenceImage: VettingTest<PixelEvidence> = {
  name: "difference-image",
  run(evidence) {
    const { location } = evidence;
    if (!location) return notRun(pixelObstacle(evidence) ?? "The dip is too faint in the pixels to place.");
    const { sigmas } = location;
    const offset = `${rounded(lengthOf(location), 2)}″ ± ${rounded(errorOf(location), 2)}″`;
    const found = `The light is lost ${offset} from the target (${inSigmas(sigmas)})`;
    if (sigmas > OFF_TARGET_SIGMAS)
      return fail("false-positive", sigmas, OFF_TARGET_SIGMAS, `${found}: the dip is on another star.`);
    const beyond = `${rounded(exclusionRadiusOf(location), 2)}″`;
    return pass(sigmas, OFF_TARGET_SIGMAS, `${found}, which rules out every star beyond ${beyond}.`);
  },
};
