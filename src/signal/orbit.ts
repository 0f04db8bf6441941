import type { Star } from "../lightcurve/types.ts";
import type { Transit } from "./transit.ts";

export const SUN_TEFF_K = 5772;
export const SUN_LOGG = 4.438;
export const EARTHS_PER_SUN_RADIUS = 109.08;
export const SUN_RADII_PER_AU = 215.03;

/** In solar masses: as given, else from gravity and radius. */
export function massOf({ massSun, logg, radiusSun }: Star): number | null {
  return massSun ?? (logg === null || radiusSun === null ? null : 10 ** (logg - SUN_LOGG) * radiusSun ** 2);
}

/** In units of the Sun's; null where the star is not known well enough. */
export function densityOf(star: Star): number | null {
  if (star.radiusSun === null) return null;
  // Without a mass the radius does most of the work: dwarfs have about M = R, and giants seldom pass 1.5 Suns.
  return (massOf(star) ?? Math.min(star.radiusSun, 1.5)) / star.radiusSun ** 3;
}

/** a/R*, by Kepler's third law. */
export function scaledAxisFor(periodDays: number, densitySun: number): number {
  return SUN_RADII_PER_AU * Math.cbrt(densitySun * (periodDays / 365.25) ** 2);
}

export function densityFor(periodDays: number, scaledAxis: number): number {
  return (scaledAxis / scaledAxisFor(periodDays, 1)) ** 3;
}

/** From first to last contact, on a circular orbit. */
export function durationFor(periodDays: number, scaledAxis: number, radiusRatio = 0, impact = 0): number {
  const chordSquared = (1 + radiusRatio) ** 2 - impact ** 2;
  return (
    (periodDays / Math.PI) * Math.asin(Math.sqrt(chordSquared / Math.max(scaledAxis ** 2 - impact ** 2, chordSquared)))
  );
}

/** The a/R* that gives a transit its duration, on a circular orbit. */
export function scaledAxisOf({ durationDays, radiusRatio, impact }: Transit, periodDays: number): number {
  const sine = Math.sin(Math.PI * Math.min(0.5, durationDays / periodDays));
  return Math.sqrt(((1 + radiusRatio) ** 2 - impact ** 2) / sine ** 2 + impact ** 2);
}

/** The period whose circular orbit gives this duration; `chord` is half the transit's path, in stellar radii. */
export function periodFor(durationDays: number, densitySun: number, chord: number): number {
  return ((Math.PI * durationDays * scaledAxisFor(1, densitySun)) / chord) ** 3;
}

/** A black body's surface brightness in a red band, near 750 nm, in arbitrary units. */
export function brightnessAt(teffK: number): number {
  return 1 / Math.expm1(19_200 / teffK);
}
