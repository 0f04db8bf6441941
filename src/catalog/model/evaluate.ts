import { pearson } from "../../stats/correlation.ts";
import { mean } from "../../stats/descriptive.ts";
import { binaryMetrics, expectedCalibrationError } from "../../stats/metrics.ts";
import {
  indexOfLargest,
  type MulticlassMetrics,
  multiclassMetrics,
  recallAtPrecision,
} from "../../stats/multiclass.ts";
import { bootstrapIntervals, type Interval } from "../../stats/resampling.ts";
import { indices } from "../arrays.ts";
import type { Placement } from "../cluster/clustering.ts";
import { concordanceOf } from "../coherence.ts";
import { isPlanetClass } from "../tables/labels.ts";
import type { Examples } from "./examples.ts";
import { type Calibration, calibrated, planetLogOdds } from "./model.ts";

const BOOTSTRAP_DRAWS = 100;

/** A model's answers for rows of stars that it never saw. */
export interface HeldOut {
  rows: number[];
  /** [rows][classes] */
  probabilities: number[][];
}

export interface SurrogateEvaluation {
  all: MulticlassMetrics;
  /** Null where no held-out row is of that kind. */
  core: MulticlassMetrics | null;
  border: MulticlassMetrics | null;
  /** Between its probabilities and the memberships. */
  meanSquaredError: number;
  correlation: number | null;
}

/** Confirmed planets and candidates against the rest. */
export interface PlanetMetrics {
  rocAuc: number | null;
  averagePrecision: number | null;
  recallAtPrecision99: number | null;
}

export interface DispositionEvaluation extends MulticlassMetrics {
  planets: PlanetMetrics & { calibrationError: number | null };
  /** 95%, from resampling stars. */
  intervals: Record<"accuracy" | "macroF1" | "rocAuc" | "averagePrecision" | "recallAtPrecision99", Interval | null>;
  /** [predicted class][class]; null for a class never predicted. */
  meanProbabilities: (number[] | null)[];
}

export function metricsOf(
  { labels, classes }: Examples,
  { rows, probabilities }: HeldOut,
  places = indices(rows.length),
): MulticlassMetrics {
  return multiclassMetrics(
    places.map((at) => labels[rows[at]]),
    places.map((at) => probabilities[at]),
    classes,
  );
}

export function evaluateSurrogate(examples: Examples, placement: Placement, heldOut: HeldOut): SurrogateEvaluation {
  const { rows, probabilities } = heldOut;
  const subset = (isCore: boolean): MulticlassMetrics | null => {
    const places = indices(rows.length).filter((at) => placement.isCore(rows[at]) === isCore);
    return places.length > 0 ? metricsOf(examples, heldOut, places) : null;
  };
  const memberships = rows.map((row) => placement.membershipsOf(row));
  return {
    all: metricsOf(examples, heldOut),
    core: subset(true),
    border: subset(false),
    meanSquaredError: concordanceOf(memberships, probabilities).meanSquaredError,
    correlation: pearson(memberships.flat(), probabilities.flat()),
  };
}

export function planetScores(
  { labels, classes }: Examples,
  heldOut: HeldOut,
): { isPlanet: boolean[]; logOdds: number[] } {
  return {
    isPlanet: heldOut.rows.map((row) => isPlanetClass(classes[labels[row]])),
    logOdds: heldOut.probabilities.map((row) => planetLogOdds(classes, row)),
  };
}

export function evaluateDisposition(
  examples: Examples,
  heldOut: HeldOut,
  calibration: Calibration,
  seed: number,
): DispositionEvaluation {
  const { isPlanet, logOdds } = planetScores(examples, heldOut);
  const planetMetrics = (places: number[]): PlanetMetrics => {
    const [truth, scores] = [places.map((at) => isPlanet[at]), places.map((at) => logOdds[at])];
    const { rocAuc, averagePrecision } = binaryMetrics(truth, scores);
    return { rocAuc, averagePrecision, recallAtPrecision99: recallAtPrecision(truth, scores, 0.99) };
  };
  const places = indices(heldOut.rows.length);
  const measure = (drawn: number[]): Record<keyof DispositionEvaluation["intervals"], number | null> => {
    const { accuracy, macroF1, rocAuc } = metricsOf(examples, heldOut, drawn);
    return { ...planetMetrics(drawn), accuracy, macroF1, rocAuc };
  };
  return {
    ...metricsOf(examples, heldOut),
    planets: {
      ...planetMetrics(places),
      calibrationError: expectedCalibrationError(
        isPlanet,
        logOdds.map((odds) => calibrated(calibration, odds)),
      ),
    },
    intervals: bootstrapIntervals(places, (at) => examples.stars[heldOut.rows[at]], measure, {
      draws: BOOTSTRAP_DRAWS,
      seed,
    }),
    meanProbabilities: examples.classes.map((_, predicted) => {
      const called = heldOut.probabilities.filter((row) => indexOfLargest(row) === predicted);
      return called.length > 0 ? examples.classes.map((_, at) => mean(called.map((row) => row[at]))) : null;
    }),
  };
}
