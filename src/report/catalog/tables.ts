// The catalogue's tables as plain text cells, for the terminal and the HTML report alike.
import { rounded } from "../../base/text.ts";
import type { ClusterSummary } from "../../catalog/cluster/analyse.ts";
import { UNITS } from "../../catalog/cluster/rules.ts";
import { wordFor } from "../../catalog/cluster/space.ts";
import type { Coherence } from "../../catalog/coherence.ts";
import type { GlobalExplanation } from "../../catalog/explain/global.ts";
import type { LocalExplanation } from "../../catalog/explain/local.ts";
import type { DispositionEvaluation, SurrogateEvaluation } from "../../catalog/model/evaluate.ts";
import type { TrainSummary } from "../../catalog/model/train.ts";
import type { RankedRow } from "../../catalog/ranking.ts";

export interface Sheet {
  title: string;
  headings: string[];
  rows: string[][];
  note?: string;
}

type Maybe = number | null | undefined;

const fixed = (value: Maybe, digits = 3): string => value?.toFixed(digits) ?? "–";
const short = (value: Maybe): string => (typeof value === "number" ? rounded(value) : "–");
const percent = (share: Maybe): string => (typeof share === "number" ? `${(100 * share).toFixed(1)}%` : "–");
const signed = (value: number): string => `${value < 0 ? "" : "+"}${value.toFixed(2)}`;

function sheet<Row>(
  title: string,
  rows: readonly Row[],
  cells: [string, (row: Row, at: number) => string][],
  note?: string,
): Sheet {
  return {
    title,
    note,
    headings: cells.map(([heading]) => heading),
    rows: rows.map((row, at) => cells.map(([, cell]) => cell(row, at))),
  };
}

export function correlationSheet({ correlations }: ClusterSummary): Sheet {
  return sheet("Correlations", correlations, [
    ["pair", ({ pair }) => pair.map(wordFor).join(" and ")],
    ["Pearson", (row) => fixed(row.pearson)],
    ["Pearson (log)", (row) => fixed(row.pearsonLog)],
    ["Spearman", (row) => fixed(row.spearman)],
  ]);
}

export function validitySheet({ clusterings, suggestedK, chosenK, rows, isDescriptionSampled }: ClusterSummary): Sheet {
  const [{ isSilhouetteSampled, silhouetteRows }] = clusterings;
  const notes = [
    clusterings.length > 1 && `The fuzzy silhouette suggests k = ${suggestedK}. What follows is for k = ${chosenK}.`,
    isSilhouetteSampled && `The silhouettes are sampled, from ${silhouetteRows} of ${rows.used} rows.`,
    isDescriptionSampled && "Rules, shares and correlations are from a sample.",
  ];
  return sheet(
    `Validity, over ${rows.used} of ${rows.read} rows`,
    clusterings,
    [
      ["k", ({ k }) => String(k)],
      ["partition coefficient", (row) => fixed(row.fpc, 4)],
      ["entropy", (row) => fixed(row.partitionEntropy, 4)],
      ["Xie-Beni", (row) => fixed(row.xieBeni, 4)],
      ["silhouette", (row) => fixed(row.silhouette, 4)],
      ["fuzzy silhouette", (row) => fixed(row.fuzzySilhouette, 4)],
      ["stability", (row) => fixed(row.stability?.mean)],
    ],
    notes.filter(Boolean).join(" "),
  );
}

export function centroidSheet({ clusterings, chosenK, clusters, features }: ClusterSummary): Sheet {
  const centroids = clusterings.find(({ k }) => k === chosenK)?.centroids ?? [];
  const heading = (name: string): string =>
    wordFor(name) + (Object.hasOwn(UNITS, name) ? ` (${UNITS[name].trim()})` : "");
  return sheet("Centroids", clusters, [
    ["cluster", (_, at) => `C${at}`],
    ...features.map((name): [string, (_: unknown, at: number) => string] => [
      heading(name),
      (_, at) => rounded(centroids[at][name], 6),
    ]),
    ["rows", ({ rows }) => String(rows)],
    ["in its core", (row) => percent(row.coreShare)],
    ["impact ≥ 0.8", (row) => percent(row.grazingShare?.soft)],
    ["impact ≥ 0.85", (row) => percent(row.grazingShare?.hard)],
  ]);
}

export function ruleSentences({ clusters }: ClusterSummary): string[] {
  return clusters.map(({ regime, rule }, at) => `C${at} is ${regime}. ${rule}`);
}

export function stellarSheet({ clusters }: ClusterSummary): Sheet | null {
  if (!clusters.some(({ stellar }) => stellar)) return null;
  return sheet(
    "Given the stars",
    clusters.map(({ stellar }) => stellar),
    [
      ["cluster", (_, at) => `C${at}`],
      ["radius (Earths)", (row) => short(row?.medianRadiusEarth)],
      ["over 22 Earths", (row) => percent(row?.oversizedShare)],
      ["a/R*", (row) => short(row?.medianScaledAxis)],
      ["duration anomaly", (row) => short(row?.medianDurationAnomaly)],
      ["under 0.5", (row) => percent(row?.shortShare)],
      ["over 2", (row) => percent(row?.longShare)],
    ],
    "Medians and shares. The anomaly is the duration over that of a central transit on a circular orbit.",
  );
}

export function coherenceSheet(coherence: Coherence, against: string): Sheet {
  const { classes, counts, meanMemberships, concordance } = coherence;
  const figures = [
    `Purity ${fixed(coherence.purity)}, adjusted Rand index ${fixed(coherence.adjustedRandIndex)}`,
    `normalised mutual information ${fixed(coherence.normalisedMutualInformation)}, soft ROC AUC ${fixed(coherence.softRocAuc)}.`,
  ];
  const soft = `mean squared error ${fixed(concordance.meanSquaredError)}, mean cosine ${fixed(concordance.meanCosine)}`;
  return {
    title: "Clusters against labels: mean membership (rows)",
    headings: ["label", ...counts.map((_, cluster) => `C${cluster}`)],
    rows: classes.map((name, label) => [
      name,
      ...counts.map((row, cluster) => `${fixed(meanMemberships[label][cluster])} (${row[label]})`),
    ]),
    note: `${figures.join(", ")}\nMemberships against ${against}: ${soft}.`,
  };
}

export function surrogateSheet({ all, core, border, meanSquaredError, correlation }: SurrogateEvaluation): Sheet {
  return sheet(
    "The surrogate of the clusters, on held-out stars",
    Object.entries({ all, core, border }),
    [
      ["subset", ([name]) => name],
      ["rows", ([, row]) => String(row?.rows ?? 0)],
      ["accuracy", ([, row]) => fixed(row?.accuracy)],
      ["macro F1", ([, row]) => fixed(row?.macroF1)],
      ["balanced accuracy", ([, row]) => fixed(row?.balancedAccuracy)],
      ["ROC AUC", ([, row]) => fixed(row?.rocAuc)],
    ],
    `Its probabilities against the memberships: mean squared error ${fixed(meanSquaredError, 4)}, correlation ${fixed(correlation)}.`,
  );
}

export function dispositionSheets(evaluation: DispositionEvaluation, ablation: TrainSummary["ablation"]): Sheet[] {
  const { classes, intervals, planets, meanProbabilities } = evaluation;
  const figures = [
    ["accuracy", evaluation.accuracy, intervals.accuracy],
    ["macro F1", evaluation.macroF1, intervals.macroF1],
    ["ROC AUC", evaluation.rocAuc, intervals.rocAuc],
    ["planets: average precision", planets.averagePrecision, intervals.averagePrecision],
    ["planets: recall at precision 0.99", planets.recallAtPrecision99, intervals.recallAtPrecision99],
  ] as const;
  return [
    sheet(`The labels, on ${evaluation.rows} rows of held-out stars`, figures, [
      ["figure", ([name]) => name],
      ["value", ([, value]) => fixed(value)],
      ["95% interval", ([, , interval]) => interval?.map((end) => fixed(end)).join(" to ") ?? "–"],
    ]),
    sheet("By class", classes, [
      ["class", ({ name }) => name],
      ["precision", (row) => fixed(row.precision, 2)],
      ["recall", (row) => fixed(row.recall, 2)],
      ["F1", (row) => fixed(row.f1, 2)],
      ["rows", ({ rows }) => String(rows)],
    ]),
    {
      title: "Mean probabilities, by verdict",
      headings: ["verdict", ...classes.map(({ name }) => name)],
      rows: classes.map(({ name }, at) => [name, ...classes.map((_, label) => fixed(meanProbabilities[at]?.[label]))]),
    },
    sheet(
      "What the fuzzy features add",
      [ablation?.withFuzzy, ablation?.withoutFuzzy],
      [
        ["memberships", (_, at) => ["with", "without"][at]],
        ["accuracy", (row) => fixed(row?.accuracy)],
        ["macro F1", (row) => fixed(row?.macroF1)],
        ["ROC AUC", (row) => fixed(row?.rocAuc)],
        ["log loss", (row) => fixed(row?.logLoss)],
      ],
    ),
  ];
}

export function importanceSheet({ features, words }: GlobalExplanation): Sheet {
  return sheet(
    "What matters over the table",
    features.slice(0, 12),
    [
      ["feature", (row) => row.words],
      ["mean |SHAP|", (row) => fixed(row.shap)],
      ["mean |path|", (row) => fixed(row.path)],
      [
        "accuracy lost if shuffled",
        ({ permutation }) => `${fixed(permutation.mean)} ± ${fixed(permutation.deviation)}`,
      ],
    ],
    words,
  );
}

export function localSheet({ name, terms, words }: LocalExplanation & { name: string }): Sheet {
  return sheet(
    name,
    terms.slice(0, 6),
    [
      ["feature", (term) => term.words],
      ["SHAP", (term) => signed(term.shap)],
      ["LIME", (term) => signed(term.lime)],
      ["path", (term) => signed(term.path)],
    ],
    words,
  );
}

export function rankingSheet(title: string, rows: readonly RankedRow[], hasReasons: boolean): Sheet {
  const cells: [string, (row: RankedRow) => string][] = [
    ["rank", ({ rank }) => String(rank ?? "–")],
    ["name", ({ name }) => name],
    ["label", ({ disposition }) => disposition ?? "–"],
    ["priority", (row) => fixed(row.priority)],
    ["planet", (row) => fixed(row.planetProbability)],
    ["period (d)", (row) => short(row.periodDays)],
    ["radius (Earths)", (row) => short(row.radiusEarth)],
    ["magnitude", (row) => fixed(row.magnitude, 1)],
    hasReasons ? ["why", ({ reason }) => reason] : ["regime", ({ regime }) => regime ?? "–"],
  ];
  return sheet(title, rows, cells);
}
