// Verdicts on fresh simulations, by period, kind of star and cadence. Arguments: planets per cell, and a word that
// narrows the cadences, such as Kepler.
// The planets are the simulator's own, not those that made the training sets.
import { Random } from "../../src/base/random.ts";
import { score } from "../../src/pipeline/analyse.ts";
import * as population from "../../src/signal/simulate/population.ts";
import { simulate } from "../../src/signal/simulate/simulate.ts";
import { noiseFor } from "../../src/training/simulated/systems.ts";
import { printTable } from "../support/timing.ts";

const { closestPeriod, drawActivity, drawBinary, drawPlanet, drawStar, keplerObserving, STAR_TYPES, tessObserving } =
  population;

const PERIODS = { "under 1 d": [0.25, 1], "1 to 4 d": [1, 4], "4 to 13 d": [4, 13], "13 to 40 d": [13, 40] };
const SETUPS = {
  "TESS 20 s": (sectors) => tessObserving(1 / 3, 0, sectors),
  "TESS 2 min": (sectors) => tessObserving(2, 0, sectors),
  "TESS 10 min": (sectors) => tessObserving(10, 0, sectors),
  "TESS 30 min": (sectors) => tessObserving(30, 0, sectors),
  "Kepler 30 min": () => keplerObserving(29.4, 0, [1, 2, 3, 4]),
};
const THRESHOLDS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5];
const MOST_DRAWS = 2000;

/** Null where no such system exists: nothing orbits a giant in under a day. */
async function trial(random: Random, draw, { type, periods, setup }) {
  for (let attempt = 0; attempt < MOST_DRAWS; attempt++) {
    const star = drawStar(random, type);
    const periodDays = random.logUniform(...PERIODS[periods]);
    // Planets skim their stars; a binary this wide is detached.
    if (periodDays < closestPeriod(star, draw === drawPlanet ? 2.2 : 3.5)) continue;
    const eclipser = draw(random, star, periodDays);
    const observing = SETUPS[setup](periodDays > 13 ? [1, 2, 3] : [1]);
    const noisePpm = Math.min(3000, noiseFor(random.logUniform(10, 200), eclipser, star, observing));
    if (noisePpm < 20) continue;
    const seed = random.integer(2 ** 31);
    const { curve, truth } = simulate({
      ...drawActivity(random, noisePpm),
      seed,
      star,
      observing: { ...observing, noisePpm },
      eclipsers: [eclipser],
    });
    const [{ snr, transits, epochBjd, durationHours }] = truth;
    if (snr < 10 || transits < 2) continue;
    const ephemeris = { period: periodDays, epoch: epochBjd, duration: durationHours };
    const [candidate] = (await score(curve, { ...ephemeris, threads: 1 })).candidates;
    const failed = candidate.tests.filter(({ status }) => status === "fail").map(({ name }) => name);
    return {
      type,
      periods,
      setup,
      failed,
      planet: candidate.probabilities.planet,
      isKept: candidate.verdict === "planet-candidate",
    };
  }
  return null;
}

const percent = (rows, test) => (100 * rows.filter(test).length) / rows.length;

export default async function ([count = "40", only = ""]: string[]): Promise<void> {
  const random = new Random(2024);
  const cells = STAR_TYPES.flatMap((type) =>
    Object.keys(PERIODS).flatMap((periods) =>
      Object.keys(SETUPS)
        .filter((setup) => setup.includes(only))
        .map((setup) => ({ type, periods, setup })),
    ),
  );
  const [planets, binaries, grid, shares] = [[], [], new Map(), []];
  for (const cell of cells) {
    const own = [];
    for (let at = 0; at < Number(count); at++) own.push(await trial(random, drawPlanet, cell));
    for (let at = 0; at < Number(count) / 5; at++) binaries.push(await trial(random, drawBinary, cell));
    if (own.includes(null)) continue;
    planets.push(...own);
    shares.push(percent(own, ({ isKept }) => isKept));
    const name = `${cell.type}, ${cell.periods}`;
    grid.set(name, { "planets kept, %": name, ...grid.get(name), [cell.setup]: shares.at(-1) });
  }
  printTable([...grid.values()]);

  const detached = binaries.filter(Boolean);
  const lost = planets.filter(({ isKept }) => !isKept).map(({ failed }) => failed[0] ?? "the network");
  printTable([
    { measure: "planets kept, %", result: percent(planets, ({ isKept }) => isKept) },
    { measure: "cells that keep 95%", result: `${shares.filter((share) => share >= 95).length} of ${shares.length}` },
    { measure: "detached binaries rejected, %", result: percent(detached, ({ isKept }) => !isKept) },
    ...[...new Set(lost)].map((cause) => ({
      measure: `planets lost to ${cause}`,
      result: `${lost.filter((other) => other === cause).length} of ${planets.length}`,
    })),
  ]);
  printTable(
    THRESHOLDS.map((threshold) => ({
      "planet probability under": threshold,
      "TESS planets, %": percent(
        planets.filter(({ setup }) => setup.startsWith("TESS")),
        ({ planet }) => planet < threshold,
      ),
      "Kepler planets, %": percent(
        planets.filter(({ setup }) => setup.startsWith("Kepler")),
        ({ planet }) => planet < threshold,
      ),
      "binaries, %": percent(detached, ({ planet }) => planet < threshold),
    })),
  );
}
