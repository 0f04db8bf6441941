import type { Random } from "../../base/random.ts";
import { densityOf, durationFor, scaledAxisFor } from "../../signal/orbit.ts";
import { closestPeriod, drawBinary, drawBlend, planetOf } from "../../signal/simulate/population.ts";
import type { Eclipser, Observing, SimulatedStar } from "../../signal/simulate/scenario.ts";
import { clamp } from "../../stats/descriptive.ts";
import { oneOf, type Survey, spanOf } from "./survey.ts";

/** Log-normal fits to the periods of TOIs and KOIs that are not false positives: the median in days, and its spread. */
const PERIODS = { tess: [4.4, 0.86], kepler: [13.4, 1.5] };
/** The share of those that are under 4 Earth radii, from 4 to 8, and larger; the KOIs' giants are topped up. */
const SIZES = { tess: [35, 13, 52], kepler: [50, 12, 38] };

/** Most are like the catalogue's. The rest are ultra-short, or so long that only one to five transits are seen. */
export function drawPeriod(random: Random, survey: Survey, observing: Observing, shortestDays: number): number {
  const [median, spread] = PERIODS[survey];
  const span = spanOf(observing);
  const periodDays = oneOf(
    random,
    [58, () => Math.min(median * Math.exp(random.normal(0, spread)), span * random.uniform(0.3, 1))],
    [22, () => random.logUniform(0.18, 1.6)],
    [20, () => span * random.logUniform(0.15, 1.6)],
  );
  return periodDays > shortestDays ? Math.min(periodDays, 900) : shortestDays * random.logUniform(1, 3);
}

function drawRadius(random: Random, survey: Survey, star: SimulatedStar): number {
  const [small, middling, large] = SIZES[survey];
  // Only the giant planets of giant stars can be seen; those of M dwarfs are rare, and never inflated.
  const rarity = star.radiusSun > 2.5 ? 6 : star.massSun < 0.6 ? 0.4 : 1;
  return oneOf(
    random,
    [small, () => clamp(2.1 * Math.exp(random.normal(0, 0.45)), 0.5, 4)],
    [middling, () => random.logUniform(4, 8)],
    [large * rarity, () => clamp(12.9 * Math.exp(random.normal(0, 0.22)), 8, star.massSun < 0.8 ? 14 : 22)],
  );
}

const placed = (random: Random, eclipser: Eclipser, { fileDays }: Observing): Eclipser => ({
  ...eclipser,
  firstTransitDays: random.uniform(0, Math.min(eclipser.periodDays, fileDays)),
});

export function drawTransitingPlanet(
  random: Random,
  survey: Survey,
  star: SimulatedStar,
  observing: Observing,
): Eclipser {
  const periodDays = drawPeriod(random, survey, observing, closestPeriod(star, 2));
  const planet = planetOf(star, periodDays, drawRadius(random, survey, star), 0);
  const isGrazing = random.uniform() < 0.08;
  const scaledAxis = scaledAxisFor(periodDays, densityOf(star) ?? 1);
  // Only a giant planet is heavy enough to distort its star: up to a dozen Jupiters.
  const massRatio = planet.radiusRatio * star.radiusSun > 0.08 ? random.logUniform(4e-4, 1.2e-2) / star.massSun : 0;
  return placed(
    random,
    {
      ...planet,
      impact: isGrazing ? random.uniform(0.85, 1 + 0.3 * planet.radiusRatio) : random.uniform(0, 0.9),
      speed: periodDays > 4 ? Math.exp(random.normal(0, 0.2)) : 1,
      lightRatio: (planet.lightRatio ?? 0) * random.logUniform(0.4, 2),
      ellipsoidal: (1.2 * massRatio) / scaledAxis ** 3,
    },
    observing,
  );
}

/** From contact to wide orbits, on the target or blended with it. */
export function drawEclipsingBinary(
  random: Random,
  survey: Survey,
  star: SimulatedStar,
  observing: Observing,
): Eclipser {
  const periodDays = drawPeriod(random, survey, observing, closestPeriod(star, 1.8));
  const draw = random.uniform() < 0.22 ? drawBlend(random, periodDays) : drawBinary(random, star, periodDays);
  return placed(random, draw, observing);
}

/** The white noise over an hour at which the eclipses have about this SNR. */
export function noiseFor(snr: number, eclipser: Eclipser, star: SimulatedStar, observing: Observing): number {
  const { periodDays, radiusRatio, impact, lightShare = 1, host = star } = eclipser;
  const scaledAxis = Math.max(1.5, scaledAxisFor(periodDays, densityOf(host) ?? 1));
  const hours = 24 * durationFor(periodDays, scaledAxis, radiusRatio, impact);
  const transits = Math.max(1, (observing.fileStartDays.length * observing.fileDays) / periodDays);
  const coveredShare = Math.min(1, (1 + radiusRatio - impact) / (2 * radiusRatio));
  const depthPpm = 1e6 * lightShare * radiusRatio ** 2 * coveredShare ** 1.5;
  return (0.85 * depthPpm * Math.sqrt(hours * transits)) / snr;
}
