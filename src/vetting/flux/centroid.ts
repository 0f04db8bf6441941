import { rounded } from "../../base/text.ts";
import type { LightCurve, Mission } from "../../lightcurve/types.ts";
import { combineWithScatter } from "../../signal/estimates.ts";
import { measureShifts } from "../../signal/events.ts";
import { mean } from "../../stats/descriptive.ts";
import { fail, inSigmas, notRun, pass, type VettingTest } from "../test.ts";

/** In pixels. An aperture's edges alone can move a lone star's centroid by a good part of this. */
const LONE_STAR_OFFSET = 0.7;
/** How far away a neighbour in the aperture may be, in pixels. */
const APERTURE_REACH = 3;
const LEAST_SIGMAS = 5;
const SATURATION_MAGNITUDE: Record<Mission, number> = { Kepler: 11.5, K2: 11.5, TESS: 7 };

/** The target's share of the aperture's light. Where a file does not say, the field may be crowded. */
function targetShareOf({ sources }: LightCurve): number {
  return mean(sources.map((source) => source.targetFluxShare ?? 0.7));
}

export function isSaturated({ mission, star }: Pick<LightCurve, "mission" | "star">): boolean {
  return mission !== null && star.magnitude !== null && star.magnitude < SATURATION_MAGNITUDE[mission];
}

export const centroid: VettingTest = {
  name: "centroid",
  run({ lightCurve, star, curve, fit, redNoise }) {
    if (!lightCurve.centroid) return notRun("The file has no centroids.");
    if (isSaturated({ mission: lightCurve.mission, star }))
      return notRun("The star saturates, so its centroid misleads.");
    const [column, row] = [lightCurve.centroid.column, lightCurve.centroid.row].map((values) =>
      combineWithScatter(measureShifts(curve, values, fit), redNoise),
    );
    if (column.count === 0 || row.count === 0) return notRun("No transit has centroids on both sides.");
    const share = targetShareOf(lightCurve);
    const depth = fit.depth * (lightCurve.sources[0].isDilutionCorrected ? share : 1);
    // Dimming a source by a share of the light moves the centroid by that share of its distance from the source.
    const offset = Math.hypot(column.value, row.value) / depth;
    const sigmas = Math.hypot(column.value / column.error, row.value / row.error);
    const value = offset * Math.max(0, 1 - 3 / sigmas);
    // Neighbours hold the centroid off the target, so a transit on the target moves it too.
    const threshold = LONE_STAR_OFFSET + APERTURE_REACH * (1 - share);
    const shift = `The centroid's shift in transit (${inSigmas(sigmas)}) puts the source ${rounded(offset, 2)} px from it`;
    return value > threshold && sigmas > LEAST_SIGMAS
      ? fail("false-positive", value, threshold, `${shift}: the dip is on another star.`)
      : pass(value, threshold, `${shift}, which the target itself can explain.`);
  },
};
