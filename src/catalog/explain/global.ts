import { spearman } from "../../stats/correlation.ts";
import { mean } from "../../stats/descriptive.ts";
import { columnOf, indices, takeRows } from "../arrays.ts";
import { wordsForFeature } from "../model/features.ts";
import { pathTerms, type Terms } from "../trees/forest.ts";
import { describeAgreement, type Subject } from "./local.ts";
import { permutationImportance } from "./permutation.ts";

const MOST_PERMUTED_ROWS = 1000;

export interface FeatureImportance {
  feature: string;
  words: string;
  /** Mean absolute terms, over rows and classes. */
  shap: number;
  path: number;
  /** The accuracy lost when it is shuffled. */
  permutation: { mean: number; deviation: number };
  /** `trend` is the rank correlation of the value with its term: positive where high values favour the class. */
  classes: Record<string, { shap: number; trend: number | null }>;
}

export interface GlobalExplanation {
  /** The most important first, by SHAP. */
  features: FeatureImportance[];
  /** Rank correlations over the features. */
  agreement: { shapPermutation: number | null; shapPath: number | null; pathPermutation: number | null };
  words: string;
}

function describeClass(name: string, features: readonly FeatureImportance[]): string[] {
  const leading = features
    .filter(({ classes }) => Math.abs(classes[name].trend ?? 0) > 0.5)
    .sort((a, b) => b.classes[name].shap - a.classes[name].shap)
    .slice(0, 2)
    .map(({ words, classes }) => `a ${(classes[name].trend as number) > 0 ? "high" : "low"} ${words}`);
  return leading.length > 0 ? [`${name} goes with ${leading.join(" and ")}.`] : [];
}

/** `shap` holds the background rows' terms, and `labels` their classes. */
export function explainModel(subject: Subject, shap: Terms, labels: readonly number[]): GlobalExplanation {
  const { classifier, background } = subject;
  const { forest, classes } = classifier;
  const count = labels.length;
  const termsOf = ({ terms }: Terms, label: number, feature: number): Float64Array =>
    columnOf(terms, label * forest.features + feature, count);
  const size = (terms: Terms, label: number, feature: number): number =>
    mean(termsOf(terms, label, feature).map(Math.abs));
  const path = pathTerms(forest, background);
  const permuted = indices(count).filter((row) => row % Math.ceil(count / MOST_PERMUTED_ROWS) === 0);
  const losses = permutationImportance(
    forest,
    takeRows(background, permuted, forest.features),
    permuted.map((row) => labels[row]),
    subject,
  );

  const features = classifier.features
    .map((feature, at): FeatureImportance => {
      const values = columnOf(background, at, count);
      const known = indices(count).filter((row) => !Number.isNaN(values[row]));
      const ofClass = (label: number): FeatureImportance["classes"][string] => ({
        shap: size(shap, label, at),
        trend: spearman(takeRows(values, known), takeRows(termsOf(shap, label, at), known)),
      });
      return {
        feature,
        words: known.length > 0 ? wordsForFeature(feature) : `unknown ${wordsForFeature(feature)}`,
        shap: mean(classes.map((_, label) => size(shap, label, at))),
        path: mean(classes.map((_, label) => size(path, label, at))),
        permutation: losses[at],
        classes: Object.fromEntries(classes.map((name, label) => [name, ofClass(label)])),
      };
    })
    .sort((a, b) => b.shap - a.shap);
  const [byShap, byPath] = [features.map((feature) => feature.shap), features.map((feature) => feature.path)];
  const byLoss = features.map(({ permutation }) => permutation.mean);
  const agreement = {
    shapPermutation: spearman(byShap, byLoss),
    shapPath: spearman(byShap, byPath),
    pathPermutation: spearman(byPath, byLoss),
  };
  const sentences = [
    `The model leans most on: ${features
      .slice(0, 3)
      .map(({ words }) => words)
      .join("; ")}.`,
    ...classes.flatMap((name) => describeClass(name, features)),
    describeAgreement(Object.values(agreement)),
    ...((agreement.shapPermutation ?? 1) < 0.8
      ? ["Shuffling undervalues a feature that others can stand in for."]
      : []),
  ];
  return { features, agreement, words: sentences.join(" ") };
}
