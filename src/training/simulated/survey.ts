import type { Random } from "../../base/random.ts";
import type { Star } from "../../lightcurve/types.ts";
import {
  drawActivity,
  drawStar,
  dwarfOf,
  keplerObserving,
  starOf,
  tessObserving,
} from "../../signal/simulate/population.ts";
import type { Activity, Observing, SimulatedStar } from "../../signal/simulate/scenario.ts";

export type Survey = "kepler" | "tess";

/** Calls one of the options, each with a chance in proportion to its weight. */
export function oneOf<Result>(random: Random, ...options: [weight: number, draw: () => Result][]): Result {
  let left = random.uniform(
    0,
    options.reduce((total, [weight]) => total + weight, 0),
  );
  for (const [weight, draw] of options) {
    left -= weight;
    if (left < 0) return draw();
  }
  return options[0][1]();
}

/** More points than this make a fold no different, only slower to simulate. */
const MOST_POINTS = 120_000;

const upTo = (count: number): number[] => Array.from({ length: count }, (_, at) => at + 1);

function drawTess(random: Random): Observing {
  const cadenceMinutes = oneOf(
    random,
    [6, () => 1 / 3],
    [38, () => 2],
    [12, () => 10 / 3],
    [20, () => 10],
    [24, () => 30],
  );
  const sectors = oneOf(
    random,
    [68, () => [1]],
    [16, () => upTo(2 + random.integer(2))],
    [8, () => upTo(4 + random.integer(10))],
    [8, () => [1, ...random.shuffle(upTo(55).slice(1)).slice(0, 1 + random.integer(4))].sort((a, b) => a - b)],
  );
  const affordable = Math.max(1, Math.floor((MOST_POINTS * cadenceMinutes) / (27 * 1440)));
  const observing = tessObserving(cadenceMinutes, 0, sectors.slice(0, affordable));
  return random.uniform() < 0.08
    ? { ...observing, fileDays: random.uniform(4, 14), gapDays: 0 }
    : { ...observing, gapDays: random.logUniform(0.8, 7) };
}

function drawKepler(random: Random): Observing {
  const longCadence = (quarters: number): Observing => keplerObserving(29.4, 0, upTo(quarters));
  return oneOf<Observing>(
    random,
    [25, () => longCadence(12 + random.integer(5))],
    [35, () => longCadence(1 + random.integer(6))],
    [25, () => ({ ...longCadence(1), mission: "K2", fileDays: random.uniform(30, 82) })],
    [15, () => ({ ...keplerObserving(0.98, 0, [1]), fileDays: random.uniform(8, 32), gapDays: 0 })],
  );
}

/** Every cadence of the mission, over short, long and broken baselines. The noise is left to the caller. */
export function drawObserving(random: Random, survey: Survey): Observing {
  return survey === "tess" ? drawTess(random) : drawKepler(random);
}

export function spanOf({ fileStartDays, fileDays }: Observing): number {
  return fileStartDays[fileStartDays.length - 1] + fileDays;
}

/** The hosts of TOIs, with more M dwarfs and giants, which real training sets lack. */
export function drawHost(random: Random): SimulatedStar {
  const hotStar = (): SimulatedStar => dwarfOf(random.uniform(1.5, 2.6));
  const subgiant = (): SimulatedStar =>
    starOf(random.uniform(5200, 6500), random.uniform(1.5, 2.6), random.uniform(1.1, 1.5));
  return oneOf(
    random,
    [17, () => drawStar(random, "M")],
    [18, () => drawStar(random, "K")],
    [26, () => drawStar(random, "G")],
    [20, () => drawStar(random, "F")],
    [4, hotStar],
    [6, subgiant],
    [9, () => drawStar(random, "giant")],
  );
}

/** The star as a catalogue would have it: a little off, and now and then far off. */
export function catalogued(random: Random, star: SimulatedStar): Star {
  const spread = random.uniform() < 0.06 ? 4 : 1;
  const logRadiusError = random.normal(0, 0.03 * spread);
  return {
    ...star,
    teffK: star.teffK * Math.exp(random.normal(0, 0.025)),
    radiusSun: star.radiusSun * 10 ** logRadiusError,
    logg: (star.logg ?? 0) - 1.5 * logRadiusError + random.normal(0, 0.06),
    massSun: null,
  };
}

/** A star that varies by far more than its noise: a spotted rotator, or a pulsator of one or more modes. */
export function drawVariability(random: Random, noisePpm: number): Activity & { periodDays: number } {
  const ordinary = drawActivity(random, noisePpm);
  const amplitude = Math.min(0.2, 1e-6 * noisePpm * random.logUniform(0.3, 60));
  if (random.uniform() < 0.5) {
    const periodDays = random.logUniform(0.2, 10);
    return { ...ordinary, periodDays, rotation: { periodDays, amplitude } };
  }
  const periodDays = random.logUniform(0.05, 3);
  const isHarmonic = random.uniform() < 0.4;
  const pulsations = upTo(1 + random.integer(4)).map((mode) => ({
    periodDays: mode === 1 ? periodDays : periodDays * (isHarmonic ? 1 / mode : random.uniform(0.6, 1.3)),
    amplitude: amplitude * random.uniform(0.2, 0.6) ** (mode - 1),
  }));
  return { ...ordinary, periodDays, pulsations };
}

/** Correlated noise and instrumental drops, strong enough to pass for transits. */
export function drawSystematics(random: Random, noisePpm: number): Activity {
  return {
    ...drawActivity(random, noisePpm),
    redNoise: { ppm: noisePpm * random.logUniform(0.2, 3), hours: random.logUniform(0.5, 12) },
    glitches: { perDay: random.logUniform(0.03, 0.4), amplitude: 1e-6 * noisePpm * random.logUniform(1, 15) },
  };
}
