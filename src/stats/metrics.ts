import { mean } from "./descriptive.ts";

/** Whether each row is truly positive: booleans, or 0 and 1. */
export type Truth = ArrayLike<boolean | number>;

/** Null where a figure is undefined, such as the recall of a set with no positives. */
export interface BinaryMetrics {
  accuracy: number | null;
  precision: number | null;
  recall: number | null;
  f1: number | null;
  rocAuc: number | null;
  averagePrecision: number | null;
}

const ratio = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);

/** counts[true class][predicted class] */
export function confusionMatrix(truth: Truth, predicted: Truth, classCount: number): number[][] {
  const counts = Array.from({ length: classCount }, () => new Array<number>(classCount).fill(0));
  for (let row = 0; row < truth.length; row++) counts[Number(truth[row])][Number(predicted[row])]++;
  return counts;
}

export interface OperatingPoint {
  threshold: number;
  truePositives: number;
  falsePositives: number;
}

/** The counts at each distinct score, from the highest down. ROC and precision-recall curves follow from them. */
export function operatingPoints(truth: Truth, scores: ArrayLike<number>): OperatingPoint[] {
  const order = Array.from({ length: scores.length }, (_, row) => row).sort((a, b) => scores[b] - scores[a]);
  const points: OperatingPoint[] = [];
  let truePositives = 0;
  order.forEach((row, rank) => {
    if (truth[row]) truePositives++;
    if (rank + 1 < order.length && scores[order[rank + 1]] === scores[row]) return;
    points.push({ threshold: scores[row], truePositives, falsePositives: rank + 1 - truePositives });
  });
  return points;
}

/** A score at or above the threshold is called positive. Average precision is the step sum, not interpolated. */
export function binaryMetrics(truth: Truth, scores: ArrayLike<number>, threshold = 0.5): BinaryMetrics {
  let [rocArea, precisionSum] = [0, 0];
  let last = { truePositives: 0, falsePositives: 0 };
  let called = last;
  for (const point of operatingPoints(truth, scores)) {
    const { truePositives, falsePositives } = point;
    rocArea += ((falsePositives - last.falsePositives) * (truePositives + last.truePositives)) / 2;
    precisionSum += ((truePositives - last.truePositives) * truePositives) / (truePositives + falsePositives);
    if (point.threshold >= threshold) called = point;
    last = point;
  }
  const { truePositives: positives, falsePositives: negatives } = last;
  const calledCount = called.truePositives + called.falsePositives;
  return {
    accuracy: ratio(called.truePositives + negatives - called.falsePositives, truth.length),
    precision: ratio(called.truePositives, calledCount),
    recall: ratio(called.truePositives, positives),
    f1: ratio(2 * called.truePositives, calledCount + positives),
    rocAuc: ratio(rocArea, positives * negatives),
    averagePrecision: ratio(precisionSum, positives),
  };
}

export interface ReliabilityBin {
  count: number;
  meanProbability: number;
  positiveShare: number;
}

/** Equal-width bins of probability; empty ones are left out. */
export function reliability(truth: Truth, probabilities: ArrayLike<number>, binCount = 10): ReliabilityBin[] {
  const bins = Array.from({ length: binCount }, (): number[] => []);
  for (let row = 0; row < truth.length; row++) {
    bins[Math.min(Math.floor(probabilities[row] * binCount), binCount - 1)].push(row);
  }
  return bins
    .filter((rows) => rows.length > 0)
    .map((rows) => ({
      count: rows.length,
      meanProbability: mean(rows.map((row) => probabilities[row])),
      positiveShare: mean(rows.map((row) => Number(truth[row]))),
    }));
}

export function expectedCalibrationError(truth: Truth, probabilities: ArrayLike<number>): number | null {
  const gaps = reliability(truth, probabilities).map((bin) => bin.count * (bin.meanProbability - bin.positiveShare));
  return ratio(
    gaps.reduce((total, gap) => total + Math.abs(gap), 0),
    truth.length,
  );
}

export function softmax(logits: ArrayLike<number>): number[] {
  const values = Array.from(logits);
  const highest = Math.max(...values);
  const powers = values.map((logit) => Math.exp(logit - highest));
  const total = powers.reduce((sum, power) => sum + power);
  return powers.map((power) => power / total);
}
