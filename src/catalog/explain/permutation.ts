import { Random } from "../../base/random.ts";
import { mean, standardDeviation } from "../../stats/descriptive.ts";
import { indexOfLargest } from "../../stats/multiclass.ts";
import { columnOf, indices } from "../arrays.ts";
import { type Forest, probabilitiesOf } from "../trees/forest.ts";

const REPEATS = 3;

/** The accuracy lost when each feature in turn is shuffled among the rows. */
export function permutationImportance(
  forest: Forest,
  rows: Float32Array,
  labels: readonly number[],
  { seed, threads }: { seed: number; threads: number },
): { mean: number; deviation: number }[] {
  const random = new Random(seed);
  const accuracyOn = (values: Float32Array): number =>
    mean(probabilitiesOf(forest, values, threads).map((row, at) => Number(indexOfLargest(row) === labels[at])));
  const whole = accuracyOn(rows);
  return indices(forest.features).map((feature) => {
    const shuffled = rows.slice();
    const column = columnOf(shuffled, feature, labels.length);
    if (!column.some(Number.isFinite)) return { mean: 0, deviation: 0 };
    const losses = indices(REPEATS).map(() => {
      random.shuffle(column);
      return whole - accuracyOn(shuffled);
    });
    return { mean: mean(losses), deviation: standardDeviation(losses) };
  });
}
