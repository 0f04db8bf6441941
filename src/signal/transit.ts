import { kernel } from "../base/addon.ts";
import type { Mission } from "../lightcurve/types.ts";
import type { Ephemeris, FlatCurve } from "./curve.ts";

/** Intensity is 1 - u1 (1 - μ) - u2 (1 - μ)². */
export interface LimbDarkening {
  u1: number;
  u2: number;
}

/** A transit on a circular orbit. Its duration runs from first to last contact. */
export interface Transit extends Ephemeris {
  /** At mid-transit, as a share of the star's light. */
  depth: number;
  radiusRatio: number;
  impact: number;
  limb: LimbDarkening;
}

export interface TransitErrors {
  epoch: number;
  /** 0 where the period was not fitted. */
  periodDays: number;
  epochPeriodCovariance: number;
  depth: number;
  durationDays: number;
  /** Of the fit's shape parameter, (impact / (1 + radius ratio))². */
  grazingSquared: number;
}

/** Its epoch is the transit nearest the middle of the data, and its errors are for white noise. */
export interface TransitFit extends Transit {
  errors: TransitErrors;
  /** For a graze, the least shape parameter that still fits; else the fit's own. */
  leastGrazingSquared: number;
  chiSquare: number;
  points: number;
}

const hiddenLight = kernel<{ radiusRatio: number; impact: number; limb: LimbDarkening }, { share: number }>(
  "hiddenLight",
);
const radiusRatioFor = kernel<{ depth: number; grazing: number; limb: LimbDarkening }, { radiusRatio: number }>(
  "radiusRatioFor",
);
const applyTransits = kernel<{ time: Float64Array; transit: Transit }, { flux: Float32Array }>("applyTransits");
const fitKernel = kernel<
  { curve: FlatCurve; transit: Transit; isTimingFixed: boolean; longestDays: number },
  Omit<TransitFit, "limb">
>("fitTransit");

/** Formulas fitted to Claret's tables at solar metallicity. A star of unknown temperature gets a middling law. */
export function limbDarkeningOf(teffK: number | null, mission: Mission | null): LimbDarkening {
  const teff = teffK ?? 5500;
  const peak = Math.exp(-Math.abs(teff - 4500) / 1250);
  const [u1, total] =
    mission === "Kepler" || mission === "K2"
      ? [0.19 + 0.52 * peak, 0.745 * Math.min(1, (teff / 4700) ** -0.57)]
      : [0.14 + 0.4 * peak, 0.66 * Math.min(1, (teff / 4600) ** -0.64)];
  return { u1, u2: total - u1 };
}

export function depthOf(radiusRatio: number, impact: number, limb: LimbDarkening): number {
  return hiddenLight({ radiusRatio, impact, limb }).share;
}

export function grazingOf({ impact, radiusRatio }: Transit): number {
  return impact / (1 + radiusRatio);
}

/** The transit of this depth whose impact parameter is `grazing` × (1 + its radius ratio). */
export function transitWithDepth(ephemeris: Ephemeris, depth: number, limb: LimbDarkening, grazing = 0.45): Transit {
  const { periodDays, epoch, durationDays } = ephemeris;
  const { radiusRatio } = radiusRatioFor({ depth, grazing, limb });
  return { periodDays, epoch, durationDays, depth, radiusRatio, impact: grazing * (1 + radiusRatio), limb };
}

/** The relative flux that the transits leave at each time, averaged over the exposure. */
export function transitFlux(time: Float64Array, transit: Transit): Float32Array {
  return applyTransits({ time, transit }).flux;
}

export function fitTransit(
  curve: FlatCurve,
  start: Transit,
  isTimingFixed = false,
  longestDays = 2 * start.durationDays,
): TransitFit {
  const fit = fitKernel({ curve, transit: start, isTimingFixed, longestDays });
  return { ...fit, periodDays: start.periodDays === null ? null : fit.periodDays, limb: start.limb };
}
