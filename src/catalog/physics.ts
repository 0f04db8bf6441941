import { UNKNOWN_STAR } from "../lightcurve/star.ts";
import { densityOf, durationFor, EARTHS_PER_SUN_RADIUS, scaledAxisFor } from "../signal/orbit.ts";
import { orNull } from "./arrays.ts";
import type { Signal } from "./tables/quantities.ts";

/** Twice Jupiter's radius: larger bodies are stars. */
export const LARGEST_PLANET_EARTHS = 22;
export const GRAZING_IMPACT = { soft: 0.8, hard: 0.85 } as const;

/** What a signal implies, given its star. NaN where the star is not known well enough. */
export interface Implied {
  densitySun: number;
  /** From the depth alone, so a grazing body is larger than this. */
  depthRadiusEarth: number;
  /** a/R* */
  scaledAxis: number;
  /** The duration over that of a central transit on a circular orbit. */
  durationAnomaly: number;
}

export function impliedBy(signal: Signal): Implied {
  const star = {
    ...UNKNOWN_STAR,
    radiusSun: orNull(signal.radiusSun),
    massSun: orNull(signal.massSun),
    logg: orNull(signal.logg),
  };
  const densitySun = densityOf(star) ?? Number.NaN;
  const scaledAxis = scaledAxisFor(signal.periodDays, densitySun);
  return {
    densitySun,
    depthRadiusEarth: EARTHS_PER_SUN_RADIUS * signal.radiusSun * Math.sqrt(signal.depthPpm / 1e6),
    scaledAxis,
    durationAnomaly: signal.durationHours / (24 * durationFor(signal.periodDays, scaledAxis)),
  };
}
