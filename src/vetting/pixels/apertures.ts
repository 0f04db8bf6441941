import { type Combined, combine } from "../../signal/estimates.ts";
import { type Difference, sumOver } from "./difference.ts";
import { distanceOf, type Stamp } from "./stamp.ts";

/** From the target, in pixels. */
export const APERTURE_RADII = [1, 1.5, 2, 3, 4];
export const CORE_RADIUS = 1.5;
export const HALO_RADIUS = 4;

/** Factors that make a sum over the cells the depth of the dip within a radius. */
export function depthWithin({ cells, light }: Stamp, radius: number): number[] {
  const isInside = cells.map((cell) => Number(distanceOf(cell) <= radius));
  const total = isInside.reduce((sum, inside, cell) => sum + inside * light[cell], 0);
  return isInside.map((inside) => inside / total);
}

/** One sum over the cells, averaged over the files in which the star does not saturate. */
export function acrossFiles(differences: Difference[], factorsOf: (stamp: Stamp) => number[]): Combined {
  const sums = differences
    .filter(({ stamp }) => !stamp.isSaturated)
    .map((difference) => sumOver(difference, factorsOf(difference.stamp)))
    .filter(({ error }) => error > 0 && Number.isFinite(error));
  const weight = Float64Array.from(sums, ({ error }) => error ** -2);
  return combine({ value: Float64Array.from(sums, ({ value }) => value), weight }, 1);
}
