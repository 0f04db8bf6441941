import { snrOf } from "../../signal/estimates.ts";
import { doubt, inPpm, inSigmas, notRun, pass, type VettingTest } from "../test.ts";
import { acrossFiles, depthWithin } from "./apertures.ts";
import { type PixelEvidence, pixelObstacle } from "./evidence.ts";

const THRESHOLD = 4;
/** An error in the sky's level alone can deepen a wide aperture's dip by this much. */
const ALLOWED_GROWTH = 1.2;
const [NARROW, WIDE] = [1, 3];

export const apertureDepth: VettingTest<PixelEvidence> = {
  name: "aperture-depth",
  run(evidence) {
    const obstacle = pixelObstacle(evidence);
    if (obstacle) return notRun(obstacle);
    const { differences } = evidence;
    const [narrow, wide] = [NARROW, WIDE].map((radius) =>
      acrossFiles(differences, (stamp) => depthWithin(stamp, radius)),
    );
    if (Math.max(snrOf(narrow), snrOf(wide)) < THRESHOLD) return notRun("The dip is too faint in the pixels.");
    const growth = acrossFiles(differences, (stamp) => {
      const inner = depthWithin(stamp, NARROW);
      return depthWithin(stamp, WIDE).map((factor, cell) => factor - ALLOWED_GROWTH * inner[cell]);
    });
    const sigmas = Math.max(0, snrOf(growth));
    const depths = `${inPpm(narrow.value)} within ${NARROW} px of the target and ${inPpm(wide.value)} within ${WIDE} px`;
    return sigmas > THRESHOLD
      ? doubt(
          sigmas,
          THRESHOLD,
          `The dip deepens with the aperture (${inSigmas(sigmas)}), as a neighbour's does: ${depths}.`,
        )
      : pass(sigmas, THRESHOLD, `The dip does not deepen with the aperture: ${depths}.`);
  },
};
