import * as z from "zod";
import { ExovetError } from "../../base/errors.ts";
import { DEFAULT_SEED, Random } from "../../base/random.ts";
import type { LightCurve } from "../../lightcurve/types.ts";
import { massOf } from "../orbit.ts";
import { injectEclipsers } from "./eclipses.ts";
import { binaryOf, dwarfOf, keplerObserving, planetOf, starOf, tessObserving } from "./population.ts";
import type { Activity, Eclipser, SimulatedStar } from "./scenario.ts";
import { injectActivity, type Simulation, simulate } from "./simulate.ts";

const positive = z.number().positive();
const share = positive.max(0.3);

export const simulationShape = {
  signal: z
    .enum(["planet", "binary", "blend", "none"])
    .default("planet")
    .describe("What eclipses the star (default: planet)"),
  period: z.number().min(0.05).default(3.7).describe("Its period, in days (default 3.7)"),
  phase: z.number().min(0).max(1).default(0.4).describe("Its first transit, in periods from the start (default 0.4)"),
  impact: z.number().min(0).max(2).default(0.4).describe("Its impact parameter (default 0.4)"),
  planetRadius: positive.max(50).default(3).describe("A planet's radius, in Earth radii (default 3)"),
  massRatio: positive.max(1).default(0.5).describe("A binary's or blend's mass ratio (default 0.5)"),
  lightShare: positive.max(1).default(0.02).describe("A blended binary's share of the light (default 0.02)"),
  snr: positive.optional().describe("Scale the signal to this SNR"),
  starMass: z.number().min(0.1).max(3).default(1).describe("The mass of the star, a dwarf, in Suns (default 1)"),
  survey: z.enum(["tess", "kepler"]).default("tess").describe("Whose sectors or quarters to imitate (default: tess)"),
  sectors: z
    .array(z.coerce.number().int().min(0).max(500))
    .min(1)
    .default([1])
    .describe("Sector or quarter numbers (default 1)"),
  cadence: z.number().min(0.1).max(120).optional().describe("In minutes (default: 2 for TESS, 29.42 for Kepler)"),
  noise: positive.max(50_000).default(150).describe("White noise over an hour, in ppm (default 150)"),
  redNoise: positive.max(50_000).optional().describe("Noise correlated over three hours, in ppm"),
  rotationPeriod: z.number().min(0.05).optional().describe("Spots that turn with this period, in days"),
  rotationAmplitude: share.default(0.01).describe("Half of the spots' range, as a share of the flux (default 0.01)"),
  pulsationPeriod: z.number().min(0.005).optional().describe("A pulsation of this period, in days"),
  pulsationAmplitude: share.default(0.002).describe("Its amplitude, as a share of the flux (default 0.002)"),
  flares: positive.max(100).optional().describe("Flares a day"),
  glitches: positive.max(10).optional().describe("Detector faults a day: drops, low points, noisy spells and ramps"),
  seed: z.number().int().default(DEFAULT_SEED).describe(`For the random numbers (default ${DEFAULT_SEED})`),
};

export type SimulationOptions = z.output<z.ZodObject<typeof simulationShape>>;

function eclipsersOf(options: SimulationOptions, star: SimulatedStar): Eclipser[] {
  const { signal, period, phase, impact, planetRadius, massRatio, lightShare, snr } = options;
  if (signal === "none") return [];
  const host = signal === "blend" ? dwarfOf(1) : star;
  const body =
    signal === "planet" ? planetOf(star, period, planetRadius, impact) : binaryOf(host, period, massRatio, impact);
  if (impact >= 1 + body.radiusRatio)
    throw new ExovetError("usage", `At an impact parameter of ${impact} it misses the star.`);
  return [
    {
      ...body,
      kind: signal,
      host,
      firstTransitDays: phase * period,
      snr,
      lightShare: signal === "blend" ? lightShare : 1,
    },
  ];
}

function activityOf(options: SimulationOptions): Activity {
  const { noise, redNoise, rotationPeriod, rotationAmplitude, pulsationPeriod, pulsationAmplitude, flares, glitches } =
    options;
  return {
    redNoise: redNoise ? { ppm: redNoise, hours: 3 } : undefined,
    rotation: rotationPeriod ? { periodDays: rotationPeriod, amplitude: rotationAmplitude } : undefined,
    pulsations: pulsationPeriod ? [{ periodDays: pulsationPeriod, amplitude: pulsationAmplitude }] : undefined,
    flares: flares ? { perDay: flares, leastAmplitude: 20e-6 * noise } : undefined,
    glitches: glitches ? { perDay: glitches, amplitude: 5e-6 * noise } : undefined,
  };
}

/** A new curve or, with `into`, that one with the signal and the activity added. */
export function simulateFromOptions(options: SimulationOptions, into?: LightCurve): Simulation {
  const { starMass, survey, cadence, noise, seed } = options;
  const dwarf = dwarfOf(starMass);
  if (into) {
    const { teffK, radiusSun } = into.star;
    const star = starOf(teffK ?? dwarf.teffK, radiusSun ?? dwarf.radiusSun, massOf(into.star) ?? dwarf.massSun);
    return injectEclipsers(injectActivity(into, activityOf(options), new Random(seed)), eclipsersOf(options, star));
  }
  const sectors = [...new Set(options.sectors)].sort((a, b) => a - b);
  const observing =
    survey === "tess"
      ? tessObserving(cadence ?? 2, noise, sectors)
      : keplerObserving(cadence ?? 29.4244, noise, sectors);
  return simulate({ seed, star: dwarf, observing, eclipsers: eclipsersOf(options, dwarf), ...activityOf(options) });
}
