import { spreadOf } from "../classifier/model.ts";
import { mean, standardDeviation } from "../stats/descriptive.ts";
import { softmax } from "../stats/metrics.ts";
import { LABELS, type Label } from "./dataset.ts";

/** What a network should answer for one row. */
export interface Target {
  chances: number[];
  /** The standard deviation of the teachers' planet probabilities. */
  spread?: number;
}

/** The teachers' share of a target. The label has the rest. */
const TEACHER_SHARE = 0.8;

/** `votes` holds each teacher's probabilities for the row, and may be empty. */
export function targetOf(label: Label, votes: number[][]): Target {
  const truth = LABELS.map((each) => Number(each === label));
  if (votes.length === 0) return { chances: truth };
  return {
    chances: truth.map((is, at) => (1 - TEACHER_SHARE) * is + TEACHER_SHARE * mean(votes.map((vote) => vote[at]))),
    spread: standardDeviation(votes.map(([planet]) => planet)),
  };
}

/** The slope, with respect to a row's outputs, of the cross-entropy of the classes plus that of the spread. */
export function lossSlope(outputs: number[], { chances, spread }: Target): number[] {
  const slopes = softmax(outputs.slice(0, LABELS.length)).map((chance, at) => chance - chances[at]);
  return spread === undefined ? slopes : [...slopes, spreadOf(outputs[LABELS.length]) - spread];
}
