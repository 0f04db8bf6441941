// npm run bench -- catalog [speed|memory|accuracy]: the figures of docs/catalogues.md.
import { clusterCandidates } from "../../src/catalog/cluster/analyse.ts";
import { featureMatrix, featuresOfSet } from "../../src/catalog/model/features.ts";
import { RECIPES } from "../../src/catalog/model/fit.ts";
import { trainCatalogModel } from "../../src/catalog/model/train.ts";
import { measure } from "../../src/catalog/tables/context.ts";
import { parseLabels } from "../../src/catalog/tables/labels.ts";
import { selectRows } from "../../src/catalog/tables/quantities.ts";
import { readCandidateTable } from "../../src/catalog/tables/read.ts";
import { forestOf, withBooster } from "../../src/catalog/trees/boost.ts";
import { shapTerms } from "../../src/catalog/trees/forest.ts";
import { loadXGBoost } from "../../src/catalog/trees/xgboost-library.ts";
import { largestGap, xgboostShap } from "../../tests/catalog/xgboost-shap.ts";
import { realData } from "../../tests/support/real-data.ts";
import { catalogueOf } from "../support/catalogue.ts";
import { runPeer } from "../support/peers.ts";
import { measureCommand } from "../support/process.ts";
import { bestMs, printTable } from "../support/timing.ts";

const TCE = realData("catalogs/dr25_tce.csv.gz");
const KOI = realData("catalogs/koi_cumulative.csv.gz");
const DIAGNOSTICS = realData("catalogs/dr25_diagnostics.csv.gz");
const SHAP_ROWS = 1000;

async function speed(): Promise<void> {
  const table = await readCandidateTable(TCE, { labels: KOI });
  const runs = [1, 2, 3].map(() => clusterCandidates(table, { k: [3], bootstrap: 0, threads: 1 }));
  const [{ clustering, cloud }] = runs;
  const comparisons: { job: string; peer: string; peerMs: number; oursMs: number }[] = (
    ["fcm", "silhouette"] as const
  ).map((job) => ({
    job,
    peer: job === "fcm" ? "scikit-fuzzy" : "scikit-learn",
    peerMs: runPeer(job, { table: TCE }, job === "fcm" ? 3 : 1).ms,
    oursMs: Math.min(...runs.map(({ summary }) => summary.timingsMs[job])),
  }));

  const { ofRow } = parseLabels(table.dispositions ?? []);
  const labelled = cloud.screening.rows.filter((row) => ofRow[row] >= 0);
  const signals = measure(table);
  for (const set of ["paper", "full"] as const) {
    const matrixOf = (rows: number[]) =>
      featureMatrix(featuresOfSet(set, clustering), clustering, selectRows(signals, rows)).rows;
    const { rounds, parameters } = RECIPES[set];
    const examples = {
      rows: matrixOf(labelled),
      labels: labelled.map((row) => ofRow[row]),
      weights: labelled.map(() => 1),
    };
    const rows = matrixOf(labelled.slice(0, SHAP_ROWS));
    const { forest, theirs } = withBooster(
      { ...examples, classes: 3, rounds, parameters: { ...parameters, nthread: 1 } },
      (booster) => ({
        forest: forestOf(booster),
        theirs: xgboostShap(booster, rows, SHAP_ROWS),
      }),
    );
    console.log(
      `${set}: SHAP values differ from XGBoost's by at most ${largestGap(forest, shapTerms(forest, rows), theirs.values)}`,
    );
    const oursMs = await bestMs(() => shapTerms(forest, rows));
    comparisons.push({ job: `TreeSHAP, ${set}`, peer: `XGBoost ${loadXGBoost().version}`, peerMs: theirs.ms, oursMs });
  }
  printTable(comparisons.map((row) => ({ ...row, ratio: row.peerMs / row.oursMs })));
}

function memory(): void {
  const path = catalogueOf(1_000_000);
  const runs = [[], ["--k=3"], ["--out", `${path}.out`]].map((options) => {
    const { stdout, seconds, peakMB } = measureCommand("catalog", "cluster", path, "--threads=1", "--json", ...options);
    const { rows, clusterings } = JSON.parse(stdout);
    return { options: options[0], rows: rows.used, silhouetteRows: clusterings[0].silhouetteRows, seconds, peakMB };
  });
  printTable(runs);
}

async function accuracy(): Promise<void> {
  const jobs = [
    ["KOI, paper", KOI, { features: "paper" }],
    ["KOI, full", KOI, { features: "full" }],
    ["diagnostics, full, 5 folds", DIAGNOSTICS, { features: "full", folds: 5 }],
  ] as const;
  const rows = [];
  for (const [name, labels, options] of jobs) {
    const { summary } = trainCatalogModel(await readCandidateTable(TCE, { labels }), options);
    const figures = { ...summary.disposition?.planets, ...summary };
    const shown = Object.entries(summary.disposition?.intervals ?? {}).map(([figure, interval]) => [
      figure,
      `${figures[figure].toFixed(3)} (${interval?.map((end) => end.toFixed(3)).join(" to ")})`,
    ]);
    rows.push({
      name,
      rows: summary.rows.labelled,
      ...Object.fromEntries(shown),
      surrogate: summary.surrogate.all.accuracy.toFixed(4),
    });
  }
  printTable(rows);
}

export default async function catalog([part]: string[]): Promise<void> {
  for (const job of [speed, memory, accuracy]) if (!part || part === job.name) await job();
}
