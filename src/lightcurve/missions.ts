import type { Mission } from "./types.ts";

export const BKJD_OFFSET = 2454833;
export const BTJD_OFFSET = 2457000;
export const MOMENTUM_DUMP_BIT = 32;
export const KEPLER_CADENCES_DAYS = [0.0204336, 0.00068112];

const KEPLER_MASKS = { default: 1130799, hard: 1664431, hardest: 2096639 };
// lightkurve's masks, except that the default keeps "impulsive outliers" (512), which a short transit can be.
const TESS_MASKS = { default: 16575, hard: 24319, hardest: 65535 };
const EVERY_BIT = 0xffffffff;

/** The quality bits that drop a point. Where the mission is unknown, so are the bits, and any of them does. */
export function qualityMask(mission: Mission | null, name = "default"): number {
  if (name === "none") return 0;
  if (name !== "default" && name !== "hard" && name !== "hardest") return Number(name) >>> 0;
  return mission === null ? EVERY_BIT : (mission === "TESS" ? TESS_MASKS : KEPLER_MASKS)[name];
}

export function missionNamed(name: string | null | undefined): Mission | null {
  return (["Kepler", "K2", "TESS"] as const).find((mission) => mission.toLowerCase() === name?.toLowerCase()) ?? null;
}
