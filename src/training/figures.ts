import { type BinaryMetrics, binaryMetrics, expectedCalibrationError } from "../stats/metrics.ts";
import type { Example, Label } from "./dataset.ts";

export interface Scored extends Example {
  /** In the order of `LABELS`. */
  probabilities: number[];
}

const TASKS = {
  /** Planet candidates against the rest. */
  planet: { isPositive: (label: Label) => label === "PC", scoreOf: ([planet]: number[]) => planet },
  /** Anything that eclipses against noise and variability. */
  triage: { isPositive: (label: Label) => label !== "NTP", scoreOf: ([, , falseAlarm]: number[]) => 1 - falseAlarm },
};

export type Task = keyof typeof TASKS;
export type Figures = BinaryMetrics & { calibrationError: number | null };

export function truthAndScores(rows: Scored[], task: Task): [boolean[], number[]] {
  const { isPositive, scoreOf } = TASKS[task];
  return [rows.map(({ label }) => isPositive(label)), rows.map(({ probabilities }) => scoreOf(probabilities))];
}

export function figuresOf(rows: Scored[], task: Task): Figures {
  const [truth, scores] = truthAndScores(rows, task);
  return { ...binaryMetrics(truth, scores), calibrationError: expectedCalibrationError(truth, scores) };
}

export function forEachTask<Result>(measure: (task: Task) => Result): Record<Task, Result> {
  return { planet: measure("planet"), triage: measure("triage") };
}

export const FIGURE_NAMES: Record<keyof Figures, string> = {
  accuracy: "accuracy",
  precision: "precision",
  recall: "recall",
  f1: "F1",
  rocAuc: "ROC AUC",
  averagePrecision: "average precision",
  calibrationError: "calibration error",
};
