import { basename } from "node:path";
import type { ExplainedTable } from "../../catalog/explain/explain.ts";
import { LARGEST_PLANET_EARTHS } from "../../catalog/physics.ts";
import type { Study } from "../../catalog/study.ts";
import type { MulticlassMetrics } from "../../stats/multiclass.ts";
import { callout, figure, grid, list, table } from "../blocks.ts";
import { type Content, html } from "../html.ts";
import { page } from "../page.ts";
import {
  clusterHistogram,
  clusterScatter,
  correlationMaps,
  countMap,
  type Measure,
  principalScatter,
  shapSwarm,
} from "./figures.ts";
import * as sheets from "./tables.ts";

const SHOWN_ROWS = 15;

function drawSheet(sheet: sheets.Sheet | null): Content {
  if (!sheet) return null;
  const columns = sheet.headings.map((heading, at) => ({
    heading,
    cell: (row: string[]) => row[at],
    isNumber: at > 0 && sheet.rows.every((row) => /^[-+–\d]/.test(row[at])),
  }));
  return figure(sheet.title, table(sheet.rows, columns), sheet.note);
}

const section = (title: string, lead: string, ...content: Content[]): Content =>
  html`<section><h2>${title}</h2><p>${lead}</p>${content}</section>`;

function confusion(title: string, metrics: MulticlassMetrics | null): Content {
  const names = metrics?.classes.map(({ name }) => name) ?? [];
  return metrics && countMap(title, metrics.confusion, names, names, ["predicted", "true"]);
}

const logMeasure = (label: string, at: Measure["at"]): Measure => ({ label, at, isLog: true });

function followUp({ ranking }: Study): Content {
  const sheet = sheets.rankingSheet(`By the ${ranking.model} model`, ranking.rows.slice(0, SHOWN_ROWS), true);
  const lead =
    "Open cases come first. The priority is the chance of a planet, lowered for implausible, weak, faint or ambiguous signals.";
  return section("What to observe first", lead, html`<div class="ranking">${drawSheet(sheet)}</div>`);
}

function regimes(study: Study): Content {
  const { clusters } = study;
  const { summary, cloud } = clusters;
  const [period, depth] = [
    logMeasure("period (d)", (at) => cloud.columns[0]?.[cloud.screening.rows[at]] ?? Number.NaN),
    logMeasure("depth (ppm)", (at) => cloud.columns[2]?.[cloud.screening.rows[at]] ?? Number.NaN),
  ];
  return section(
    "Regimes",
    "Fuzzy C-means gives each signal a share in every cluster. It never sees the labels.",
    list(sheets.ruleSentences(summary)),
    grid(2, [principalScatter(clusters), clusterScatter("Period and depth", clusters, period, depth)]),
    drawSheet(sheets.centroidSheet(summary)),
    drawSheet(sheets.validitySheet(summary)),
    grid(3, correlationMaps(clusters)),
    drawSheet(sheets.correlationSheet(summary)),
  );
}

function stars(study: Study): Content {
  const { implied, clusters } = study;
  if (!implied) return null;
  const radius = logMeasure("radius (Earths)", (at) => implied.depthRadiusEarth[at]);
  const axis = logMeasure("a/R*", (at) => implied.scaledAxis[at]);
  const anomaly = logMeasure("duration over the expected", (at) => implied.durationAnomaly[at]);
  return section(
    "The regimes and their stars",
    "Sizes and orbits follow from each star's radius and mass. Above 22 Earth radii a body is too large for a planet.",
    grid(3, [
      clusterHistogram("Radius", clusters, radius, LARGEST_PLANET_EARTHS),
      clusterHistogram("Orbit", clusters, axis),
      clusterHistogram("Duration anomaly", clusters, anomaly, 1),
    ]),
    drawSheet(sheets.stellarSheet(clusters.summary)),
  );
}

function explained(result: ExplainedTable): Content {
  const { classes, global, rows } = result.explanation;
  return [
    grid(
      3,
      classes.map((_, label) => shapSwarm(result, label)),
    ),
    drawSheet(sheets.importanceSheet(global)),
    html`<h3>A typical signal of each class</h3>`,
    grid(
      3,
      rows.map((row) => drawSheet(sheets.localSheet(row))),
    ),
  ];
}

function surrogate({ training, surrogate: result }: Study): Content {
  const evaluation = training?.surrogate;
  return section(
    "What defines the regimes",
    evaluation
      ? "Boosted trees learn to tell the clusters, and are then asked how."
      : `These are the ${result.explanation.model} model's own clusters, which need not be those above.`,
    evaluation && [
      drawSheet(sheets.surrogateSheet(evaluation)),
      grid(3, [
        confusion("All rows", evaluation.all),
        confusion("Cores", evaluation.core),
        confusion("Borders", evaluation.border),
      ]),
    ],
    explained(result),
  );
}

function dispositions({ training, disposition: result, clusters }: Study): Content {
  const evaluation = training?.disposition;
  const { coherence } = clusters.summary;
  const clusterNames = clusters.clustering.clusters.map((_, at) => `C${at}`);
  const byLabel = coherence?.classes.map((_, label) => coherence.counts.map((row) => row[label])) ?? [];
  return section(
    "What tells planets from the rest",
    evaluation
      ? `Boosted trees learn from ${training.rows.labelled} labelled rows, less a fifth of the stars, on which they are then scored.`
      : `This is the ${result.explanation.model} model, applied to this table.`,
    evaluation && grid(2, sheets.dispositionSheets(evaluation, training.ablation).map(drawSheet)),
    grid(3, [
      confusion("Held-out stars", evaluation ?? null),
      coherence && countMap("Labels and clusters", byLabel, coherence.classes, clusterNames, ["cluster", "label"]),
    ]),
    coherence && drawSheet(sheets.coherenceSheet(coherence, "the labels")),
    explained(result),
  );
}

export function catalogPage(study: Study): string {
  const { read, used } = study.clusters.summary.rows;
  // A report gets passed around, and its folder is nobody's business.
  const name = basename(study.tableName);
  const warnings = study.warnings.map((warning) => warning.split(study.tableName).join(name));
  return page({
    title: `Candidates in ${name}`,
    subtitle: `${read} rows, of which ${used} were clustered. The method is FAS-XAI: fuzzy clusters, boosted trees and their explanations.`,
    style: ".ranking td:nth-child(2) { white-space: nowrap; }",
    body: [
      warnings.length > 0 && callout("doubt", list(warnings)),
      ...[followUp, regimes, stars, surrogate, dispositions].map((draw) => draw(study)),
    ],
  });
}
