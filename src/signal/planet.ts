import type { Star } from "../lightcurve/types.ts";
import { clamp } from "../stats/descriptive.ts";
import type { Detection } from "./measure.ts";
import {
  densityFor,
  densityOf,
  EARTHS_PER_SUN_RADIUS,
  SUN_RADII_PER_AU,
  SUN_TEFF_K,
  scaledAxisFor,
  scaledAxisOf,
} from "./orbit.ts";
import { grazingOf, type Transit, transitWithDepth } from "./transit.ts";

/** What a transit says of the body that makes it. Each is null where the star or the period is not known. */
export interface PlanetProperties {
  radiusEarth: number | null;
  radiusErrorEarth: number | null;
  radiusRatioError: number;
  impactError: number;
  scaledSemiMajorAxis: number | null;
  impliedDensitySun: number | null;
  insolationEarth: number | null;
  equilibriumTemperatureK: number | null;
}

/** Taken where a catalogue gives none; about that of the TESS and Kepler input catalogues together. */
const USUAL_RADIUS_ERROR = 0.1;
const ALBEDO = 0.3;

export function radiusErrorShareOf({ radiusSun, radiusSunError }: Star): number {
  return radiusSun && radiusSunError ? radiusSunError / radiusSun : USUAL_RADIUS_ERROR;
}

/** The fit with its shape moved toward grazing, or away from it, by some sigmas, at the same depth. */
function reshaped({ fit, redNoise }: Detection, sigmas: number): Transit {
  const grazingSquared = grazingOf(fit) ** 2 + sigmas * redNoise * fit.errors.grazingSquared;
  return transitWithDepth(fit, fit.depth, fit.limb, Math.sqrt(clamp(grazingSquared, 0, 0.985)));
}

/** The smallest and least grazing body that could make the dip. */
export function smallestBody(detection: Detection): Transit {
  const { fit } = detection;
  const grazing = Math.min(grazingOf(reshaped(detection, -2)), Math.sqrt(fit.leastGrazingSquared));
  return transitWithDepth(fit, fit.depth, fit.limb, grazing);
}

export function planetPropertiesOf(detection: Detection, star: Star): PlanetProperties {
  const { fit, redNoise } = detection;
  const [low, high] = [reshaped(detection, -1), reshaped(detection, 1)];
  const fromDepth = (0.5 * fit.radiusRatio * redNoise * fit.errors.depth) / fit.depth;
  const radiusRatioError = Math.hypot(fromDepth, (high.radiusRatio - low.radiusRatio) / 2);
  const radiusEarth = star.radiusSun && fit.radiusRatio * star.radiusSun * EARTHS_PER_SUN_RADIUS;
  const axis = fit.periodDays && scaledAxisOf(fit, fit.periodDays);
  const density = densityOf(star);
  // The star's density fixes the orbit's size better than a transit's shape does.
  const trueAxis = fit.periodDays && density ? scaledAxisFor(fit.periodDays, density) : axis;
  return {
    radiusEarth,
    radiusErrorEarth:
      radiusEarth && radiusEarth * Math.hypot(radiusRatioError / fit.radiusRatio, radiusErrorShareOf(star)),
    radiusRatioError,
    impactError: (high.impact - low.impact) / 2,
    scaledSemiMajorAxis: axis,
    impliedDensitySun: fit.periodDays && axis && densityFor(fit.periodDays, axis),
    insolationEarth: star.teffK && trueAxis && (star.teffK / SUN_TEFF_K) ** 4 * (SUN_RADII_PER_AU / trueAxis) ** 2,
    equilibriumTemperatureK: star.teffK && trueAxis && (star.teffK * (1 - ALBEDO) ** 0.25) / Math.sqrt(2 * trueAxis),
  };
}
