import { pearson } from "../../stats/correlation.ts";
import { softmax } from "../../stats/metrics.ts";
import { indexOfLargest } from "../../stats/multiclass.ts";
import { columnOf, orNull } from "../arrays.ts";
import { describeTerms } from "../assessment.ts";
import type { Clustering } from "../cluster/clustering.ts";
import { describeFeature, featureMatrix } from "../model/features.ts";
import type { Classifier } from "../model/model.ts";
import { type Measurements, selectRows } from "../tables/quantities.ts";
import { marginsOf, pathTerms, probabilitiesOf, shapTerms, termsOfRow } from "../trees/forest.ts";
import { type Counterfactual, smallestFlip } from "./counterfactual.ts";
import { lime } from "./lime.ts";

export interface LocalTerm {
  feature: string;
  value: number | null;
  words: string;
  shap: number;
  lime: number;
  path: number;
}

export interface LocalExplanation {
  verdict: string;
  probabilities: Record<string, number>;
  /** Of the verdict's class. It is `expectedMargin` plus all SHAP terms, and likewise plus all path terms. */
  margin: number;
  expectedMargin: number;
  /** The largest SHAP term first. */
  terms: LocalTerm[];
  limeFit: number;
  /** Pearson correlations over the features. */
  agreement: { shapLime: number | null; shapPath: number | null; limePath: number | null };
  counterfactual: Counterfactual | null;
  words: string;
}

export interface Subject {
  classifier: Classifier;
  clustering: Clustering;
  signals: Measurements;
  /** [features][rows] of typical rows. */
  background: Float32Array;
  seed: number;
  threads: number;
}

export function describeAgreement(correlations: readonly (number | null)[]): string {
  const known = correlations.filter((value) => value !== null);
  if (known.length === 0) return "The methods cannot be compared here.";
  const least = Math.min(...known);
  const degree =
    least > 0.8 ? "agree closely" : least > 0.5 ? "broadly agree" : "disagree, so trust only what they share";
  return `The methods ${degree} (lowest correlation ${least.toFixed(2)}).`;
}

export function explainRow(subject: Subject, row: number): LocalExplanation {
  const { classifier, clustering, signals, background, seed, threads } = subject;
  const { features, classes, forest } = classifier;
  const values = featureMatrix(features, clustering, selectRows(signals, [row])).rows;
  const margins = marginsOf(forest, values);
  const probabilities = softmax(margins);
  const label = indexOfLargest(margins);

  const exact = shapTerms(forest, values);
  const shap = termsOfRow(forest, exact, label, 0);
  const path = termsOfRow(forest, pathTerms(forest, values), label, 0);
  const marginOf = (rows: Float32Array): Float64Array =>
    columnOf(marginsOf(forest, rows, threads), label, rows.length / features.length);
  const local = lime(marginOf, Array.from(values), background, seed);
  const terms = features
    .map((feature, at): LocalTerm => {
      const value = orNull(values[at]);
      return {
        feature,
        value,
        words: describeFeature(feature, value),
        shap: shap[at],
        lime: local.weights[at],
        path: path[at],
      };
    })
    .sort((a, b) => Math.abs(b.shap) - Math.abs(a.shap));
  const agreement = {
    shapLime: pearson(shap, local.weights),
    shapPath: pearson(shap, path),
    limePath: pearson(local.weights, path),
  };
  const counterfactual = smallestFlip(signals, row, (trials) =>
    probabilitiesOf(forest, featureMatrix(features, clustering, trials).rows).map(
      (trial) => classes[indexOfLargest(trial)],
    ),
  );

  const sentences = [
    `The model says ${classes[label]}, with probability ${probabilities[label].toFixed(2)}.`,
    describeTerms(terms.slice(0, 4), classes[label]),
    describeAgreement(Object.values(agreement)),
    counterfactual?.words ?? "No change of one or two measurements within four standard deviations alters that.",
  ];
  return {
    verdict: classes[label],
    probabilities: Object.fromEntries(classes.map((name, at) => [name, probabilities[at]])),
    margin: margins[label],
    expectedMargin: exact.expected[label],
    ...{ terms, limeFit: local.fit, agreement, counterfactual },
    words: sentences.join(" "),
  };
}
