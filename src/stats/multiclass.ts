import { mean, sum } from "./descriptive.ts";
import { binaryMetrics, confusionMatrix, operatingPoints, type Truth } from "./metrics.ts";

export interface ClassMetrics {
  name: string;
  rows: number;
  precision: number;
  recall: number;
  f1: number;
}

/** Means are over the classes that have rows. */
export interface MulticlassMetrics {
  rows: number;
  accuracy: number;
  balancedAccuracy: number;
  macroF1: number;
  /** Each class against the rest; null with one class. */
  rocAuc: number | null;
  logLoss: number;
  classes: ClassMetrics[];
  /** counts[true class][predicted class] */
  confusion: number[][];
}

export function indexOfLargest(values: ArrayLike<number>): number {
  let best = 0;
  for (let at = 1; at < values.length; at++) if (values[at] > values[best]) best = at;
  return best;
}

/** `probabilities` is [rows][classes]. A class that is never predicted has precision 0. */
export function multiclassMetrics(
  truth: readonly number[],
  probabilities: readonly (readonly number[])[],
  names: readonly string[],
): MulticlassMetrics {
  const confusion = confusionMatrix(truth, probabilities.map(indexOfLargest), names.length);
  const classes = names.map((name, at): ClassMetrics => {
    const [hits, rows, called] = [confusion[at][at], sum(confusion[at]), sum(confusion.map((row) => row[at]))];
    return {
      name,
      rows,
      precision: hits / called || 0,
      recall: hits / rows || 0,
      f1: (2 * hits) / (rows + called) || 0,
    };
  });
  const present = classes.filter(({ rows }) => rows > 0);
  const areas = names.flatMap((_, at) => {
    const scores = probabilities.map((row) => row[at]);
    return (
      binaryMetrics(
        truth.map((label) => label === at),
        scores,
      ).rocAuc ?? []
    );
  });
  return {
    rows: truth.length,
    accuracy: sum(confusion.map((row, at) => row[at])) / truth.length,
    balancedAccuracy: mean(present.map(({ recall }) => recall)),
    macroF1: mean(present.map(({ f1 }) => f1)),
    rocAuc: areas.length > 0 ? mean(areas) : null,
    logLoss: -mean(truth.map((label, row) => Math.log(Math.max(probabilities[row][label], 1e-15)))),
    classes,
    confusion,
  };
}

/** The highest recall at any threshold whose precision is at least this. */
export function recallAtPrecision(truth: Truth, scores: ArrayLike<number>, precision: number): number | null {
  const points = operatingPoints(truth, scores);
  const positives = points.at(-1)?.truePositives;
  const last = points.findLast((at) => at.truePositives >= precision * (at.truePositives + at.falsePositives));
  return positives ? (last?.truePositives ?? 0) / positives : null;
}
