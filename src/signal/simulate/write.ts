import type { LightCurve } from "../../lightcurve/types.ts";

/** A curve as CSV, with its mission and star in comments that the reader takes back. */
export function curveAsCsv({ time, timeSystem, flux, fluxErr, mission, star }: LightCurve): string {
  const keywords = { MISSION: mission, TEFF: star.teffK, LOGG: star.logg, RADIUS: star.radiusSun, MASS: star.massSun };
  const comments = Object.entries(keywords).flatMap(([key, value]) =>
    value === null ? [] : `# ${key} = ${typeof value === "number" ? Number(value.toPrecision(5)) : value}`,
  );
  const timeName = timeSystem.isBarycentric ? "bjd" : timeSystem.name === "unknown" ? "time" : "jd";
  const errorAt = (point: number): string => (fluxErr && fluxErr[point] > 0 ? fluxErr[point].toPrecision(3) : "");
  const rows = Array.from(time, (when, point) => `${when.toFixed(6)},${flux[point].toFixed(7)},${errorAt(point)}`);
  return `${[...comments, `${timeName},flux,flux_err`].concat(rows).join("\n")}\n`;
}
