import type { Random } from "../../base/random.ts";
import { brightnessAt, densityOf, EARTHS_PER_SUN_RADIUS, SUN_LOGG, SUN_TEFF_K, scaledAxisFor } from "../orbit.ts";
import type { Activity, Eclipser, Observing, SimulatedStar } from "./scenario.ts";

export const STAR_TYPES = ["M", "K", "G", "F", "giant"] as const;
export type StarType = (typeof STAR_TYPES)[number];

const MASS_RANGES = { M: [0.12, 0.58], K: [0.58, 0.88], G: [0.88, 1.1], F: [1.1, 1.7], giant: [1, 1.8] } as const;
const TESS_SECTOR_DAYS = 27.4;
const KEPLER_QUARTER_DAYS = 93;

export function starOf(teffK: number, radiusSun: number, massSun: number): SimulatedStar {
  const logg = SUN_LOGG + Math.log10(massSun / radiusSun ** 2);
  return { teffK, radiusSun, massSun, logg, radiusSunError: null, magnitude: null, raDeg: null, decDeg: null };
}

/** Rough power laws through the main sequence of Pecaut and Mamajek. */
export function dwarfOf(massSun: number): SimulatedStar {
  const teffK = massSun < 0.55 ? 3800 * (massSun / 0.55) ** 0.17 : SUN_TEFF_K * massSun ** (massSun < 1 ? 0.7 : 0.48);
  return starOf(teffK, massSun ** (massSun < 1 ? 0.94 : 1.1), massSun);
}

export function tessObserving(cadenceMinutes: number, noisePpm: number, sectors: number[] = [1]): Observing {
  const fileStartDays = sectors.map((sector) => (sector - sectors[0]) * TESS_SECTOR_DAYS);
  return { mission: "TESS", cadenceMinutes, fileStartDays, fileDays: TESS_SECTOR_DAYS - 1, gapDays: 1.2, noisePpm };
}

export function keplerObserving(cadenceMinutes: number, noisePpm: number, quarters: number[]): Observing {
  const fileStartDays = quarters.map((quarter) => (quarter - quarters[0]) * KEPLER_QUARTER_DAYS);
  return { mission: "Kepler", cadenceMinutes, fileStartDays, fileDays: KEPLER_QUARTER_DAYS - 3, gapDays: 1, noisePpm };
}

export function drawStar(random: Random, type: StarType = random.pick(["M", "K", "G", "G", "F"])): SimulatedStar {
  const [lightest, heaviest] = MASS_RANGES[type];
  const mass = random.uniform(lightest, heaviest);
  if (type === "giant") return starOf(random.uniform(4700, 5400), random.logUniform(2.5, 6), mass);
  const { teffK, radiusSun } = dwarfOf(mass);
  return starOf(teffK, radiusSun * (mass > 0.9 ? random.uniform(0.95, 1.35) : 1), mass);
}

/** The shortest period at which a body keeps this many stellar radii from the star's centre. */
export function closestPeriod(star: SimulatedStar, scaledAxis: number): number {
  return (scaledAxis / scaledAxisFor(1, densityOf(star) ?? 1)) ** 1.5;
}

export function planetOf(star: SimulatedStar, periodDays: number, radiusEarth: number, impact: number): Eclipser {
  const radiusRatio = radiusEarth / EARTHS_PER_SUN_RADIUS / star.radiusSun;
  const scaledAxis = Math.max(1.5, scaledAxisFor(periodDays, densityOf(star) ?? 1));
  const glow = brightnessAt((0.82 * star.teffK) / Math.sqrt(scaledAxis)) / brightnessAt(star.teffK);
  const lightRatio = radiusRatio ** 2 * (glow + 0.1 / scaledAxis ** 2);
  return {
    kind: "planet",
    periodDays,
    firstTransitDays: 0.4 * periodDays,
    radiusRatio,
    impact,
    lightRatio,
    phaseCurve: 0.9,
  };
}

export function binaryOf(star: SimulatedStar, periodDays: number, massRatio: number, impact: number): Eclipser {
  const companion = dwarfOf(Math.max(0.1, massRatio * star.massSun));
  const radiusRatio = Math.min(1, companion.radiusSun / star.radiusSun);
  const scaledAxis = Math.max(2.5, scaledAxisFor(periodDays, (densityOf(star) ?? 1) * (1 + massRatio)));
  return {
    kind: "binary",
    periodDays,
    firstTransitDays: 0.4 * periodDays,
    radiusRatio,
    impact,
    speed: Math.cbrt(1 + massRatio),
    lightRatio: radiusRatio ** 2 * Math.min(1, brightnessAt(companion.teffK) / brightnessAt(star.teffK)),
    ellipsoidal: (1.2 * massRatio) / scaledAxis ** 3,
  };
}

export function drawPlanet(random: Random, star: SimulatedStar, periodDays: number): Eclipser {
  const radiusEarth =
    random.uniform() < 0.6 ? random.logUniform(1, 4) : random.logUniform(4, star.massSun < 0.6 ? 12 : 20);
  return {
    ...planetOf(star, periodDays, radiusEarth, random.uniform(0, 0.92)),
    firstTransitDays: random.uniform(0, periodDays),
    speed: periodDays > 5 ? Math.exp(random.normal(0, 0.12)) : 1,
  };
}

export function drawBinary(random: Random, star: SimulatedStar, periodDays: number): Eclipser {
  const binary = binaryOf(
    star,
    periodDays,
    random.uniform() < 0.15 ? random.uniform(0.95, 1) : random.uniform(0.15, 0.95),
    0,
  );
  return {
    ...binary,
    impact: random.uniform(0, 0.95) * (1 + binary.radiusRatio),
    firstTransitDays: random.uniform(0, periodDays),
    // Tides make short orbits circular.
    secondaryPhase: periodDays > 6 ? random.uniform(0.3, 0.7) : 0.5,
  };
}

/** A binary far behind the target, which gives little of the light. */
export function drawBlend(random: Random, periodDays: number): Eclipser {
  const host = drawStar(random);
  return { ...drawBinary(random, host, periodDays), kind: "blend", host, lightShare: random.logUniform(0.002, 0.1) };
}

/** What an ordinary field star and its telescope add, sized against the white noise over an hour. */
export function drawActivity(random: Random, noisePpm: number): Activity {
  const noise = noisePpm * 1e-6;
  return {
    redNoise: { ppm: noisePpm * random.uniform(0, 0.4), hours: random.logUniform(0.5, 12) },
    rotation: { periodDays: random.logUniform(3, 40), amplitude: random.logUniform(1e-4, 1e-2) },
    flares: random.uniform() < 0.15 ? { perDay: random.logUniform(0.05, 0.5), leastAmplitude: 10 * noise } : undefined,
    glitches: random.uniform() < 0.3 ? { perDay: 0.02, amplitude: 2 * noise } : undefined,
  };
}
