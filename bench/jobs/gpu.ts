// The whole GPU path through the library, beside the CPU, on simulated stars. It needs a GPU.
import { type LightCurve, periodograms, score } from "exovet-fast";
import { Random } from "../../src/base/random.ts";
import {
  binaryOf,
  drawActivity,
  drawPlanet,
  drawStar,
  keplerObserving,
  tessObserving,
} from "../../src/signal/simulate/population.ts";
import { simulate } from "../../src/signal/simulate/simulate.ts";
import { bestMs, printTable } from "../support/timing.ts";

function starOf(seed: number, isKepler = false): LightCurve {
  const random = new Random(seed);
  const star = drawStar(random, "G");
  const period = random.logUniform(1, isKepler ? 100 : 10);
  const eclipsers = [
    [],
    [binaryOf(star, period, 0.4, 0.5)],
    [drawPlanet(random, star, period)],
    [drawPlanet(random, star, period)],
  ][seed % 4];
  const observing = isKepler ? keplerObserving(29.4244, 100, [...Array(16).keys()]) : tessObserving(2, 150);
  return simulate({ seed, star, observing, eclipsers, ...(isKepler ? {} : drawActivity(random, 150)) }).curve;
}

async function verdictsOf(curve: LightCurve, backend: "cpu" | "cuda"): Promise<string> {
  const { candidates, provenance } = await score(curve, { backend });
  if (provenance.backend !== backend) throw new Error(`Asked for ${backend}, but ${provenance.backend} ran.`);
  return candidates.map(({ periodDays, verdict }) => `${periodDays?.toPrecision(4)} ${verdict}`).join();
}

export default async function (): Promise<void> {
  const sectors = Array.from({ length: 1000 }, (_, seed) => starOf(seed));
  const kepler = starOf(2, true);
  const jobs = {
    "periodograms of 1,000 sectors": (options) => periodograms(sectors, options),
    "blind score of four Kepler years": (options) => score(kepler, options),
    "blind score of a sector": (options) => score(sectors[2], options),
  };
  const rows = [];
  for (const [job, run] of Object.entries(jobs)) {
    rows.push({
      job,
      "one thread, ms": await bestMs(() => run({ backend: "cpu", threads: 1 })),
      "all cores, ms": await bestMs(() => run({ backend: "cpu" })),
      "cuda, ms": await bestMs(() => run({ backend: "cuda" })),
      "auto, ms": await bestMs(() => run({ backend: "auto" })),
    });
  }
  printTable(rows);

  const stars = [kepler, ...sectors.slice(0, 300)];
  let alike = 0;
  for (const curve of stars) alike += Number((await verdictsOf(curve, "cpu")) === (await verdictsOf(curve, "cuda")));
  const { provenance, timingsMs } = await score(sectors[2], { backend: "cuda" });
  console.log(`The same periods and verdicts on both back ends: ${alike} of ${stars.length} stars.`);
  console.log(`Views and network: ${timingsMs.classify} ms, with the network on ${provenance.inference}.`);
  if (alike < stars.length) process.exitCode = 1;
}
