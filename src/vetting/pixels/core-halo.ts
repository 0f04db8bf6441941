import { rounded } from "../../base/text.ts";
import { snrOf } from "../../signal/estimates.ts";
import { fail, notRun, pass, type VettingTest } from "../test.ts";
import { acrossFiles, CORE_RADIUS, HALO_RADIUS } from "./apertures.ts";
import { type PixelEvidence, pixelObstacle } from "./evidence.ts";
import { distanceOf } from "./stamp.ts";

/** The Kepler Robovetter's, for its optical ghosts. */
const THRESHOLD = 4;
const LEAST_SIGMAS = 5;

export const coreHalo: VettingTest<PixelEvidence> = {
  name: "core-halo",
  run(evidence) {
    const obstacle = pixelObstacle(evidence);
    if (obstacle) return notRun(obstacle);
    const lostBetween = (inner: number, outer: number) =>
      acrossFiles(evidence.differences, ({ cells }) =>
        cells.map((cell) => Number(distanceOf(cell) >= inner && distanceOf(cell) < outer)),
      );
    const [core, halo] = [lostBetween(0, CORE_RADIUS), lostBetween(CORE_RADIUS, HALO_RADIUS)];
    if (Math.max(snrOf(core), snrOf(halo)) < LEAST_SIGMAS) return notRun("The dip is too faint in the pixels.");
    const value = Math.max(0, halo.value) / (Math.max(0, core.value) + 2 * core.error);
    const lose = `The pixels round the target lose ${rounded(value, 2)} times as much light as its own`;
    return value > THRESHOLD && snrOf(halo) >= LEAST_SIGMAS
      ? fail("false-positive", value, THRESHOLD, `${lose}: the dip is another star's light.`)
      : pass(value, THRESHOLD, `${lose}.`);
  },
};
