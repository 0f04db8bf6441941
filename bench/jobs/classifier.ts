// What the classifier adds to a score: opening a model, then binning, inputs and the network for one signal.
import { classify, loadModel } from "../../src/classifier/classify.ts";
import { foldedSignalOf, prepareStar } from "../../src/pipeline/prepare.ts";
import { dwarfOf, keplerObserving, planetOf, tessObserving } from "../../src/signal/simulate/population.ts";
import { simulate } from "../../src/signal/simulate/simulate.ts";
import { median } from "../../src/stats/descriptive.ts";
import { printTable } from "../support/timing.ts";

const OBSERVING = {
  tess: tessObserving(2, 200),
  kepler: keplerObserving(
    29.4,
    100,
    Array.from({ length: 16 }, (_, quarter) => quarter),
  ),
};

async function millisecondsOf(job: () => Promise<unknown>, repeats: number): Promise<number> {
  const times = [];
  for (let repeat = 0; repeat < repeats; repeat++) {
    const start = performance.now();
    await job();
    times.push(performance.now() - start);
  }
  return median(times);
}

export default async function (): Promise<void> {
  const star = dwarfOf(1);
  const rows = [];
  for (const [name, observing] of Object.entries(OBSERVING)) {
    const { curve, truth } = simulate({ seed: 1, star, observing, eclipsers: [planetOf(star, 5.3, 3, 0.4)] });
    const [{ periodDays: period, epochBjd: epoch, durationHours: duration }] = truth;
    const signal = foldedSignalOf((await prepareStar(curve, { period, epoch, duration })).signals[0], star);
    const opening = await millisecondsOf(() => loadModel(name), 1);
    const model = await loadModel(name);
    rows.push({
      model: name,
      points: curve.time.length,
      "opening, ms (the first loads the runtime)": opening,
      "first signal, ms": await millisecondsOf(() => classify(model, [signal]), 1),
      "warm signal, ms": await millisecondsOf(() => classify(model, [signal]), 500),
    });
  }
  printTable(rows);
}
