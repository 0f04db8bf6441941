import { ExovetError } from "../../base/errors.ts";
import { parseOptions } from "../../base/options.ts";
import { looseName } from "../../formats/columns.ts";
import { tidyStarId } from "../../lightcurve/star-id.ts";
import { median, sum } from "../../stats/descriptive.ts";
import { indexOfLargest } from "../../stats/multiclass.ts";
import { indices, sampleOf } from "../arrays.ts";
import { describeAbsentFeatures, shippedModelFor } from "../model/choose.ts";
import { featureMatrix } from "../model/features.ts";
import { type CatalogModel, dispositionOf } from "../model/model.ts";
import { type ExplainOptions, explainOptionsSchema } from "../options.ts";
import type { CandidateTable } from "../tables/candidate-table.ts";
import { measure } from "../tables/context.ts";
import { parseLabels } from "../tables/labels.ts";
import { selectRows } from "../tables/quantities.ts";
import { describeDropped, type Screening, screenSignals } from "../tables/screening.ts";
import { type Forest, probabilitiesOf, shapTerms, type Terms, termsOfRow } from "../trees/forest.ts";
import { explainModel, type GlobalExplanation } from "./global.ts";
import { explainRow, type LocalExplanation, type Subject } from "./local.ts";

const MOST_BACKGROUND_ROWS = 3000;

export interface Explanation {
  model: string;
  target: "disposition" | "surrogate";
  classes: string[];
  /** How many rows, drawn at random, stand behind `global`. */
  sampledRows: number;
  /** What permutation importance measures accuracy against: the table's labels, the clusters, or the model's own verdicts. */
  reference: "labels" | "clusters" | "verdicts";
  global: GlobalExplanation;
  rows: (LocalExplanation & { row: number; name: string })[];
  warnings: string[];
}

export interface ExplainedTable {
  explanation: Explanation;
  /** The sampled rows' features, and their SHAP terms, for drawing. */
  sample: { features: string[]; values: Float32Array; shap: Terms };
}

/** By a signal's name, its star's id, or its row number from 1. */
function findRows(table: CandidateTable, screening: Screening, wanted: string): number[] {
  const all = indices(table.rowCount);
  const bare = (name: string): string =>
    looseName(name.replace(/^\s*(?:c?toi|koi|k)[\s-]*0*(?=\d)/i, "").replaceAll(".", "p"));
  const searches = [
    (row: number) => String(row + 1) === wanted,
    (row: number) => bare(table.nameOf(row)) === bare(wanted),
    (row: number) => [table.starIds?.[row], table.starIds?.[row]?.split(" ")[1]].includes(tidyStarId(wanted) ?? ""),
  ];
  const rows = searches.reduce((found: number[], isMatch) => (found.length > 0 ? found : all.filter(isMatch)), []);
  const usable = rows.filter((row) => !screening.reasonOf(row));
  if (usable.length > 0) return usable;
  const cause = rows.length > 0 ? screening.reasonOf(rows[0]) : `it is no name, star or row number in ${table.name}`;
  throw new ExovetError("input", `Cannot explain ${wanted}: ${cause}.`);
}

/** For each class, the row that is called so for the most usual reasons: its SHAP terms lie nearest the class's medians. */
function typicalPlaces(forest: Forest, shap: Terms, verdicts: readonly number[]): number[] {
  return indices(forest.outputs).flatMap((label) => {
    const places = indices(verdicts.length).filter((at) => verdicts[at] === label);
    const terms = places.map((at) => termsOfRow(forest, shap, label, at));
    const usual = indices(forest.features).map((feature) => median(terms.map((row) => row[feature])));
    const nearness = terms.map((row) => -sum(row.map((term, feature) => Math.abs(term - usual[feature]))));
    return places[indexOfLargest(nearness)] ?? [];
  });
}

/** Explains a model over a table, and for the rows named, or else for a typical row of each class. */
export function explainCandidates(
  table: CandidateTable,
  options: ExplainOptions = {},
  model: CatalogModel = shippedModelFor(table),
): ExplainedTable {
  const { target, rows: wanted, seed, threads } = parseOptions(explainOptionsSchema, options);
  const classifier = target === "surrogate" ? model.surrogate : dispositionOf(model);
  const { features, classes, forest } = classifier;
  const signals = measure(table);
  const screening = screenSignals(table);
  screening.requireRows(1, "explaining");
  const named = wanted?.flatMap((name) => findRows(table, screening, name));

  const labels = parseLabels((target === "disposition" && table.dispositions) || []);
  const labelOf = (row: number): number => classes.indexOf(labels.classes[labels.ofRow[row]]);
  const labelled = screening.rows.filter((row) => labelOf(row) >= 0);
  const hasLabels = labelled.length >= 100 && classes.every((name) => labels.classes.includes(name));
  const sampled = sampleOf(hasLabels ? labelled : screening.rows, MOST_BACKGROUND_ROWS, seed);
  const { rows: background, placement } = featureMatrix(features, model.clustering, selectRows(signals, sampled));
  const probabilities = probabilitiesOf(forest, background, threads);
  const reference = target === "surrogate" ? "clusters" : hasLabels ? "labels" : "verdicts";
  const truths = {
    labels: sampled.map(labelOf),
    clusters: Array.from(placement.labels),
    verdicts: probabilities.map(indexOfLargest),
  };

  const subject: Subject = { classifier, clustering: model.clustering, signals, background, seed, threads };
  const shap = shapTerms(forest, background, threads);
  const rows = named ?? typicalPlaces(forest, shap, truths.verdicts).map((at) => sampled[at]);
  const warnings = [
    ...table.warnings,
    ...screening.dropped.map((dropped) => describeDropped(dropped)),
    ...describeAbsentFeatures(classifier, background),
    ...(sampled.length < 30
      ? ["LIME and permutation importance draw on the table's other rows, and it has too few to trust them."]
      : []),
  ];
  const explanation: Explanation = {
    ...{ model: model.name, target, classes, sampledRows: sampled.length },
    reference,
    global: explainModel(subject, shap, truths[reference]),
    rows: rows.map((row) => ({ row: row + 1, name: table.nameOf(row), ...explainRow(subject, row) })),
    warnings,
  };
  return { explanation, sample: { features, values: background, shap } };
}
