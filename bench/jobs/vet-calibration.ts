// Whether a false-positive probability means what it says, on a simulated population. The argument is its size.

import { vet } from "exovet-fast";
import { Random } from "../../src/base/random.ts";
import { keplerObserving } from "../../src/signal/simulate/population.ts";
import { simulate } from "../../src/signal/simulate/simulate.ts";
import { mean, sum } from "../../src/stats/descriptive.ts";
import { drawEclipsingSystem } from "../support/fpp-population.ts";
import { printTable } from "../support/timing.ts";

const EDGES = [0, 0.001, 0.01, 0.05, 0.2, 0.5, 0.8, 0.95, 1.01];
const DAYS = 180;
/** Signals are kept by their measured SNR. A cut on the true depth would favour V-shaped dips, which the FPP cannot know. */
const [LEAST_DRAWN_SNR, LEAST_MEASURED_SNR] = [7, 10];

export default async function ([count = "1500", seed = "3"]: string[]): Promise<void> {
  const random = new Random(Number(seed));
  const rows = [];
  while (rows.length < Number(count)) {
    const noisePpm = random.logUniform(150, 1500);
    const leastDepthFor = (periodDays, durationDays) =>
      (LEAST_DRAWN_SNR * 1e-6 * noisePpm) / Math.sqrt((24 * durationDays * DAYS) / periodDays);
    const { kind, star, catalogued, eclipser, seenPeriodDays } = drawEclipsingSystem(random, leastDepthFor);
    const observing = keplerObserving(29.4, noisePpm, [1, 2]);
    const { curve, truth } = simulate({ seed: random.integer(2 ** 31), star, observing, eclipsers: [eclipser] });
    const given = { period: seenPeriodDays, epoch: truth[0].epochBjd, duration: truth[0].durationHours };
    const [{ fpp, snr, tests }] = (await vet(curve, { ...given, ...catalogued })).candidates;
    if (fpp && snr >= LEAST_MEASURED_SNR)
      rows.push({ kind, fpp: fpp.value, passes: tests.every(({ status }) => status !== "fail") });
  }
  const planets = rows.filter(({ kind }) => kind === "planet");
  console.log(`${planets.filter(({ passes }) => !passes).length} of ${planets.length} planets fail a test.`);
  for (const [signals, group] of [
    ["all", rows],
    ["passing every test", rows.filter(({ passes }) => passes)],
  ]) {
    printTable(
      EDGES.slice(1).map((high, at) => {
        const bin = group.filter(({ fpp }) => fpp >= EDGES[at] && fpp < high);
        const values = bin.map(({ fpp }) => fpp);
        return {
          FPP: `${EDGES[at]} to ${Math.min(1, high)}`,
          [`signals (${signals})`]: bin.length,
          "mean FPP": mean(values),
          "false positives expected": sum(values),
          found: bin.filter(({ kind }) => kind !== "planet").length,
        };
      }),
    );
  }
}
