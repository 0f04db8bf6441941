// Rotation periods and timing variations of simulated stars, with and without them. The argument is each row's count.
import { Random } from "../../src/base/random.ts";
import { analyse } from "../../src/pipeline/analyse.ts";
import { timeSignal } from "../../src/pipeline/vet-timing.ts";
import { measureActivity } from "../../src/signal/rotation.ts";
import { dwarfOf, keplerObserving, planetOf, tessObserving } from "../../src/signal/simulate/population.ts";
import { simulate } from "../../src/signal/simulate/simulate.ts";
import { SIGNIFICANT_VARIATIONS } from "../../src/signal/timing-variations.ts";
import { judge } from "../../src/vetting/verdict.ts";
import { withTimingVariations } from "../../tests/support/timing.ts";
import { printTable } from "../support/timing.ts";

const star = dwarfOf(1);
const quarters = (count: number) => Array.from({ length: count }, (_, at) => at + 1);
const SURVEYS = [
  { survey: "Kepler, 4 years", observing: keplerObserving(29.4, 100, quarters(16)), longestDays: 45 },
  { survey: "Kepler, 1 year", observing: keplerObserving(29.4, 100, quarters(4)), longestDays: 30 },
  { survey: "TESS, 1 sector", observing: tessObserving(10, 100), longestDays: 8 },
];

function rotationRow(random: Random, count: number, { survey, observing, longestDays }) {
  const rotationOf = (activity) => {
    const { time, flux } = simulate({
      seed: random.integer(2 ** 31),
      star,
      observing,
      eclipsers: [],
      ...activity,
    }).curve;
    return measureActivity({ time, flux, weight: flux.map(() => 1) }).rotationDays;
  };
  let [recovered, invented] = [0, 0];
  for (let trial = 0; trial < count; trial++) {
    const rotation = { periodDays: random.logUniform(0.3, longestDays), amplitude: random.logUniform(5e-4, 2e-2) };
    const noise = {
      redNoise: { ppm: random.logUniform(20, 200), hours: random.logUniform(1, 72) },
      glitches: { perDay: 0.02, amplitude: 2e-4 },
    };
    if (Math.abs(rotationOf({ ...noise, rotation }) / rotation.periodDays - 1) < 0.05) recovered++;
    if (rotationOf(noise) !== null) invented++;
  }
  return {
    survey,
    "periods (d)": `0.3 to ${longestDays}`,
    stars: count,
    "within 5%": recovered,
    "invented without spots": invented,
  };
}

async function timingRow(random: Random, count: number, durations: number) {
  const row = {
    "amplitude (durations)": durations,
    planets: count,
    timed: 0,
    significant: 0,
    "kept by score": 0,
    "kept by vet": 0,
  };
  const isKept = ({ tests, classification }) => Number(judge(tests, classification).verdict === "planet-candidate");
  for (let trial = 0; trial < count; trial++) {
    const planet = planetOf(star, random.logUniform(5, 30), random.logUniform(1.5, 8), random.uniform(0, 0.8));
    const noise = { redNoise: { ppm: 30, hours: 3 }, rotation: { periodDays: 15, amplitude: 0.002 } };
    const { curve, truth } = simulate({
      seed: random.integer(2 ** 31),
      star,
      observing: SURVEYS[1].observing,
      eclipsers: [planet],
      ...noise,
    });
    const [{ periodDays: period, epochBjd: epoch, durationHours: duration }] = truth;
    const varied = withTimingVariations(curve, (durations * duration) / 24, random.uniform(8, 12) * period);
    const analysed = await analyse(varied, { period, epoch, duration });
    const timed = await timeSignal(analysed.signals[0], analysed, {});
    row.timed += Number(timed.timing !== null);
    row.significant += Number(timed.timing?.significance >= SIGNIFICANT_VARIATIONS);
    row["kept by score"] += isKept(analysed.signals[0]);
    row["kept by vet"] += isKept(timed);
  }
  return row;
}

export default async function ([count = "200"]: string[]): Promise<void> {
  const random = new Random(11);
  printTable(SURVEYS.map((survey) => rotationRow(random, Number(count), survey)));
  const rows = [];
  for (const durations of [0, 0.1, 0.5, 1]) rows.push(await timingRow(random, Number(count), durations));
  printTable(rows);
}
