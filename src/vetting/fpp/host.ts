import { rounded } from "../../base/text.ts";
import type { Star } from "../../lightcurve/types.ts";
import { massOf, SUN_TEFF_K } from "../../signal/orbit.ts";
import { radiusErrorShareOf } from "../../signal/planet.ts";
import { dwarfOf } from "../../signal/simulate/population.ts";
import { clamp } from "../../stats/descriptive.ts";

/** A star with every value that the scenarios need. */
export interface Host {
  massSun: number;
  radiusSun: number;
  teffK: number;
  /** Of the logarithm of its radius. */
  logError: number;
  /** What had to be made up, as a sentence; null for a measured star. */
  assumption: string | null;
}

/** In the logarithm of the radius: with only a temperature, and with nothing. */
const DWARF_ERROR = 0.3;
const UNKNOWN_ERROR = 0.5;
const DWARFS = Array.from({ length: 100 }, (_, step) => dwarfOf(0.08 * 1.045 ** step));

export function hostOf(star: Star): Host {
  const { teffK, radiusSun } = star;
  const nearest = (unlike: (dwarf: (typeof DWARFS)[number]) => number) =>
    DWARFS.reduce((a, b) => (Math.abs(unlike(b)) < Math.abs(unlike(a)) ? b : a));
  if (radiusSun === null) {
    const dwarf = nearest((own) => own.teffK - (teffK ?? SUN_TEFF_K));
    const logError = teffK === null ? UNKNOWN_ERROR : DWARF_ERROR;
    const taken = `a dwarf of ${rounded(dwarf.radiusSun, 2)} solar radii, give or take ${100 * logError}%`;
    return { ...dwarf, logError, assumption: `The star's radius is not known, so it is taken as ${taken}.` };
  }
  // Giants are seldom heavier than this, whatever their size.
  const dwarf = nearest((own) => own.radiusSun - Math.min(radiusSun, 1.5));
  const stated = massOf(star);
  const isPlausible = stated !== null && stated > 0.3 * Math.min(dwarf.massSun, 1) && stated < 5 * dwarf.massSun;
  const massSun = isPlausible ? stated : dwarf.massSun;
  const guesses = [
    !isPlausible &&
      `${stated === null ? "The star's mass is not known" : `A mass of ${rounded(stated, 2)} Suns does not suit the star's radius`}, so it is taken as ${rounded(massSun, 2)} Suns.`,
    teffK === null &&
      `The star's temperature is not known, so it is taken as ${Math.round(dwarf.teffK / 100) * 100} K.`,
  ].filter(Boolean);
  const logError = clamp(radiusErrorShareOf(star), 0.03, UNKNOWN_ERROR);
  return { massSun, radiusSun, teffK: teffK ?? dwarf.teffK, logError, assumption: guesses.join(" ") || null };
}
