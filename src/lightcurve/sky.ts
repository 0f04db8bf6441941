import type { SkyPosition } from "./wcs.ts";

/** A place on the sky near the target, from the target. */
export interface SkyOffset {
  eastArcsec: number;
  northArcsec: number;
}

/** In mas a year, the first along the sky. */
export interface ProperMotion {
  raMas: number;
  decMas: number;
}

export const RADIANS = Math.PI / 180;
/** As a Julian date. */
export const J2000 = 2451545;

export function offsetBetween(from: SkyPosition, to: SkyPosition): SkyOffset {
  const raDeg = ((to.raDeg - from.raDeg + 540) % 360) - 180;
  const cosine = Math.cos((RADIANS * (from.decDeg + to.decDeg)) / 2);
  return { eastArcsec: 3600 * raDeg * cosine, northArcsec: 3600 * (to.decDeg - from.decDeg) };
}

export const lengthOf = ({ eastArcsec, northArcsec }: SkyOffset): number => Math.hypot(eastArcsec, northArcsec);

/** The sine of the galactic latitude, and the cosine of the angle from the Galaxy's centre. */
export function placeInGalaxy({ raDeg, decDeg }: SkyPosition): { height: number; towardCentre: number } {
  const cosineTo = (ra: number, dec: number): number =>
    Math.sin(RADIANS * decDeg) * Math.sin(RADIANS * dec) +
    Math.cos(RADIANS * decDeg) * Math.cos(RADIANS * dec) * Math.cos(RADIANS * (raDeg - ra));
  return { height: cosineTo(192.8595, 27.1283), towardCentre: cosineTo(266.405, -28.9362) };
}
