import { basename } from "node:path";
import { ExovetError } from "../../base/errors.ts";
import { parseOptions } from "../../base/options.ts";
import type { MulticlassMetrics } from "../../stats/multiclass.ts";
import { indices, sampleOf } from "../arrays.ts";
import { type Clustering, placeSignals } from "../cluster/clustering.ts";
import { cloudOf, fitClustering } from "../cluster/fit.ts";
import { isQuantity } from "../cluster/space.ts";
import { type Coherence, coherenceOf } from "../coherence.ts";
import { clusterOptionsSchema, type TrainOptions, type TrainSettings, trainOptionsSchema } from "../options.ts";
import type { CandidateTable } from "../tables/candidate-table.ts";
import { measure } from "../tables/context.ts";
import { type Measurements, selectRows } from "../tables/quantities.ts";
import { type DroppedRows, screenSignals } from "../tables/screening.ts";
import { loadXGBoost } from "../trees/xgboost-library.ts";
import { fitCalibration, UNCALIBRATED } from "./calibrate.ts";
import * as evaluate from "./evaluate.ts";
import { type Examples, examplesOf } from "./examples.ts";
import { featuresOfSet, isFuzzyFeature } from "./features.ts";
import { RECIPES, Trainer } from "./fit.ts";
import type { Calibration, CatalogModel, Classifier } from "./model.ts";

const HELD_OUT_PARTS = 5;
const MOST_SURROGATE_ROWS = 100_000;

type Headline = Pick<MulticlassMetrics, "accuracy" | "macroF1" | "rocAuc" | "logLoss">;

/** The headline figures are the disposition model's on held-out stars, or the surrogate's where it is alone. */
export interface TrainSummary extends Headline {
  rows: { read: number; used: number; labelled: number; heldOut: number; dropped: DroppedRows[] };
  features: string[];
  surrogate: evaluate.SurrogateEvaluation;
  disposition: evaluate.DispositionEvaluation | null;
  /** On the first part of the held-out stars. */
  ablation: { withFuzzy: Headline; withoutFuzzy: Headline } | null;
  /** On the held-out stars, with concordance between the memberships and the model's probabilities. */
  coherence: Coherence | null;
  warnings: string[];
}

export interface TrainExtras {
  /** To use in place of clustering this table. */
  clustering?: Clustering;
  onProgress?: (done: number, total: number) => void;
}

const headline = ({ accuracy, macroF1, rocAuc, logLoss }: Headline): Headline => ({
  accuracy,
  macroF1,
  rocAuc,
  logLoss,
});

function foldsOf(trainer: Trainer, count: number): { train: number[]; test: number[] }[] {
  const parts = trainer.split(new Array(count).fill(1));
  if (parts.some((part) => part.length === 0)) {
    throw new ExovetError("input", `Holding stars out needs at least ${count} stars, and the rows are of fewer.`);
  }
  return parts.map((test) => ({ test, train: parts.filter((part) => part !== test).flat() }));
}

function trainSurrogate(
  { signals, stars }: Pick<Examples, "signals" | "stars">,
  clustering: Clustering,
  settings: TrainSettings,
  onRound: () => void,
): { classifier: Classifier; evaluation: evaluate.SurrogateEvaluation } {
  const placement = placeSignals(clustering, signals);
  const classes = clustering.clusters.map((_, at) => `C${at}`);
  const examples = { signals, stars, classes, labels: Array.from(placement.labels) };
  const trainer = new Trainer(examples, clustering, RECIPES.surrogate, settings, onRound);
  const [{ train, test }] = foldsOf(trainer, HELD_OUT_PARTS);
  const classifier = trainer.fit(
    clustering.axes.map(({ name }) => name),
    train,
  );
  const heldOut = { rows: test, probabilities: trainer.predict(classifier, test) };
  return { classifier, evaluation: evaluate.evaluateSurrogate(examples, placement, heldOut) };
}

interface Trained extends Pick<TrainSummary, "ablation" | "coherence"> {
  classifier: Classifier;
  calibration: Calibration;
  evaluation: evaluate.DispositionEvaluation;
}

/** With `folds`, every star is held out once and the model kept is trained on all. Else it is the one that was scored. */
function trainDisposition(
  examples: Examples,
  clustering: Clustering,
  settings: TrainSettings,
  onRound: () => void,
): Trained {
  const trainer = new Trainer(examples, clustering, RECIPES[settings.features], settings, onRound);
  const features = trainer.available(featuresOfSet(settings.features, clustering));
  const folds = foldsOf(trainer, settings.folds ?? HELD_OUT_PARTS).slice(0, settings.folds ?? 1);
  const run = (
    names: string[],
    { train, test }: (typeof folds)[number],
  ): evaluate.HeldOut & { classifier: Classifier } => {
    const classifier = trainer.fit(names, train);
    return { classifier, rows: test, probabilities: trainer.predict(classifier, test) };
  };
  const runs = folds.map((fold) => run(features, fold));
  const heldOut = { rows: runs.flatMap(({ rows }) => rows), probabilities: runs.flatMap((one) => one.probabilities) };
  const crisp = run(
    features.filter((name) => !isFuzzyFeature(name)),
    folds[0],
  );
  const { isPlanet, logOdds } = evaluate.planetScores(examples, heldOut);
  const calibration = fitCalibration(isPlanet, logOdds);
  const placement = placeSignals(clustering, selectRows(examples.signals, heldOut.rows));
  const clustered = {
    memberships: heldOut.rows.map((_, at) => placement.membershipsOf(at)),
    clusters: Array.from(placement.labels),
  };
  return {
    classifier: settings.folds ? trainer.fit(features, indices(examples.labels.length)) : runs[0].classifier,
    calibration,
    evaluation: evaluate.evaluateDisposition(examples, heldOut, calibration, settings.seed),
    ablation: {
      withFuzzy: headline(evaluate.metricsOf(examples, runs[0])),
      withoutFuzzy: headline(evaluate.metricsOf(examples, crisp)),
    },
    coherence: coherenceOf(
      clustered,
      heldOut.rows.map((row) => examples.labels[row]),
      examples.classes,
      heldOut.probabilities,
    ),
  };
}

function clusteringFor(table: CandidateTable, { k, seed, threads }: TrainSettings, saved?: Clustering): Clustering {
  if (!saved)
    return fitClustering(cloudOf(table, undefined, k), k, clusterOptionsSchema.parse({ seed, threads })).clustering;
  // Any other column could be one that gives the label away.
  const stranger = saved.axes.find(({ name }) => !isQuantity(name) || !featuresOfSet("full", saved).includes(name));
  if (!stranger) return saved;
  throw new ExovetError(
    "input",
    `A model cannot use a clustering on "${stranger.name}", which is not one of its features.`,
  );
}

/** Clusters the table, then trains XGBoost trees to tell the clusters and, from the labelled rows, the dispositions. */
export function trainCatalogModel(
  table: CandidateTable,
  options: TrainOptions = {},
  { clustering: saved, onProgress }: TrainExtras = {},
): { model: CatalogModel; summary: TrainSummary } {
  const settings = parseOptions(trainOptionsSchema, options);
  const all: Measurements = measure(table);
  const screening = screenSignals(table);
  screening.requireRows(25, "training");
  const examples =
    settings.target === "surrogate" ? null : examplesOf(table, all, screening.rows, settings.settledOnly);
  const { version } = loadXGBoost();
  const clustering = clusteringFor(table, settings, saved);

  const fits = examples ? (settings.folds ?? 0) + 2 : 0;
  let done = 0;
  const onRound = (): void => onProgress?.(++done, RECIPES.surrogate.rounds + fits * RECIPES[settings.features].rounds);
  const rows = sampleOf(screening.rows, MOST_SURROGATE_ROWS, settings.seed);
  const unlabelled = { signals: selectRows(all, rows), stars: rows.map((row) => table.starIds?.[row] ?? row) };
  const surrogate = trainSurrogate(unlabelled, clustering, settings, onRound);
  const trained = examples && trainDisposition(examples, clustering, settings, onRound);

  const leading = trained?.evaluation ?? surrogate.evaluation.all;
  const counts = {
    read: table.rowCount,
    used: screening.rows.length,
    labelled: examples?.labels.length ?? 0,
    heldOut: leading.rows,
  };
  const summary: TrainSummary = {
    ...headline(leading),
    rows: { ...counts, dropped: screening.dropped },
    features: (trained ?? surrogate).classifier.features,
    surrogate: surrogate.evaluation,
    disposition: trained?.evaluation ?? null,
    ablation: trained?.ablation ?? null,
    coherence: trained?.coherence ?? null,
    warnings: table.warnings,
  };
  const model: CatalogModel = {
    name: "trained",
    clustering,
    surrogate: surrogate.classifier,
    disposition: trained?.classifier ?? null,
    calibration: trained?.calibration ?? UNCALIBRATED,
    training: {
      table: basename(table.name),
      rows: counts,
      xgboost: version,
      settings,
      recipe: RECIPES[examples ? settings.features : "surrogate"],
      heldOut: { ...headline(leading), planets: trained?.evaluation.planets, intervals: trained?.evaluation.intervals },
    },
  };
  return { model, summary };
}
