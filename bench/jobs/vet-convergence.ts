// How much the false-positive probability varies over ten seeds, and how long one takes, from SNR 10 to 1,000.
import { vet } from "exovet-fast";
import { binaryOf, dwarfOf, planetOf, tessObserving } from "../../src/signal/simulate/population.ts";
import { simulate } from "../../src/signal/simulate/simulate.ts";
import { mean, median, standardDeviation } from "../../src/stats/descriptive.ts";
import { printTable } from "../support/timing.ts";

const star = { ...dwarfOf(1), magnitude: 11, raDeg: 290, decDeg: 40 };
const host = dwarfOf(0.8);
const SYSTEMS = {
  "2 Earths": planetOf(star, 4.1, 2, 0.3),
  Jupiter: planetOf(star, 4.1, 12, 0.3),
  "grazing Jupiter": planetOf(star, 4.1, 13, 0.93),
  "blended binary": { ...binaryOf(host, 4.1, 0.2, 0.5), host, lightShare: 0.03 },
};

export default async function (): Promise<void> {
  const rows = [];
  for (const [system, eclipser] of Object.entries(SYSTEMS)) {
    const at = (noisePpm: number) =>
      simulate({ seed: 3, star, observing: tessObserving(10, noisePpm), eclipsers: [eclipser] });
    for (const snr of [10, 30, 100, 300, 1000]) {
      const { curve, truth } = at((100 * at(100).truth[0].snr) / snr);
      const given = { period: 4.1, epoch: truth[0].epochBjd, duration: truth[0].durationHours };
      const results = [];
      for (let seed = 0; seed < 10; seed++) results.push(await vet(curve, { ...given, seed }));
      const fpps = results.map(({ candidates }) => candidates[0].fpp);
      const values = fpps.map(({ value }) => value);
      const range = Math.max(...values) - Math.min(...values);
      rows.push({
        system,
        SNR: snr,
        FPP: mean(values),
        range,
        "range / FPP": range / mean(values),
        "scatter / stated error": standardDeviation(values) / mean(fpps.map(({ error }) => error)),
        ms: median(results.map(({ timingsMs }) => timingsMs.fpp)),
      });
    }
  }
  printTable(rows);
}
