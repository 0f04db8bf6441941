import type { Keywords } from "../formats/columns.ts";
import { missionNamed } from "./missions.ts";
import type { Mission, Star } from "./types.ts";

export const UNKNOWN_STAR: Readonly<Star> = {
  teffK: null,
  logg: null,
  radiusSun: null,
  radiusSunError: null,
  massSun: null,
  magnitude: null,
  raDeg: null,
  decDeg: null,
};

export const STAR_FIELDS = Object.keys(UNKNOWN_STAR) as (keyof Star)[];

// Catalogues mark the unknown with 0, -1, 999 and the like, which all fall outside these.
const PLAUSIBLE: Record<keyof Star, [low: number, high: number]> = {
  teffK: [500, 300_000],
  logg: [-0.9, 9.9],
  radiusSun: [0.001, 3000],
  radiusSunError: [0, 3000],
  massSun: [0.005, 300],
  magnitude: [-0.99, 30],
  raDeg: [0, 360],
  decDeg: [-90, 90],
};

export function isKnown(field: keyof Star, value: number | null): value is number {
  return !!value && value >= PLAUSIBLE[field][0] && value <= PLAUSIBLE[field][1];
}

const HEADER_KEYS: Record<keyof Star, string[]> = {
  teffK: ["TEFF", "TICTEFF"],
  logg: ["LOGG", "TICLOGG"],
  radiusSun: ["RADIUS", "TICRAD"],
  radiusSunError: ["TICRAD_E"],
  massSun: ["MASS", "TICMASS"],
  magnitude: ["KEPMAG", "TESSMAG", "TMAG"],
  raDeg: ["RA_OBJ"],
  decDeg: ["DEC_OBJ"],
};

export function starInHeader(keywords: Keywords): Star {
  const star = { ...UNKNOWN_STAR };
  for (const field of STAR_FIELDS) {
    for (const key of HEADER_KEYS[field]) {
      const value = star[field] ?? keywords.number(key);
      if (isKnown(field, value)) star[field] = value;
    }
  }
  return star;
}

export function missionInHeader(keywords: Keywords): Mission | null {
  const mission = missionNamed(keywords.text("MISSION")) ?? missionNamed(keywords.text("TELESCOP"));
  return mission === "Kepler" && keywords.number("CAMPAIGN") !== null ? "K2" : mission;
}

/** The sector, quarter or campaign. */
export function sectorInHeader(keywords: Keywords): number | null {
  return keywords.number("QUARTER") ?? keywords.number("SECTOR") ?? keywords.number("CAMPAIGN");
}
