import { ExovetError } from "../base/errors.ts";
import { type ClusterAnalysis, clusterCandidates } from "./cluster/analyse.ts";
import { type ImpliedColumns, impliedColumns } from "./cluster/profiles.ts";
import { type ExplainedTable, explainCandidates } from "./explain/explain.ts";
import { shippedModelFor } from "./model/choose.ts";
import type { CatalogModel } from "./model/model.ts";
import { type TrainExtras, type TrainSummary, trainCatalogModel } from "./model/train.ts";
import type { TrainOptions } from "./options.ts";
import { rankCandidates } from "./rank.ts";
import type { Ranking } from "./ranking.ts";
import type { CandidateTable } from "./tables/candidate-table.ts";
import { describeDropped } from "./tables/screening.ts";

/** Everything that `catalog report` draws. */
export interface Study {
  tableName: string;
  clusters: ClusterAnalysis;
  /** Of the clustered rows. */
  implied: ImpliedColumns | null;
  /** Null where no model was trained on this table. */
  training: TrainSummary | null;
  surrogate: ExplainedTable;
  disposition: ExplainedTable;
  ranking: Ranking;
  warnings: string[];
}

export type StudyOptions = Pick<TrainOptions, "features" | "seed" | "threads">;

/** Trains as much as the labels and this machine allow, and says why where that is less than all. */
function trainWhatCanBe(
  table: CandidateTable,
  options: StudyOptions,
  extras: TrainExtras,
): ReturnType<typeof trainCatalogModel> | null {
  for (const target of table.dispositions ? (["disposition", "surrogate"] as const) : (["surrogate"] as const)) {
    try {
      return trainCatalogModel(table, { ...options, target }, extras);
    } catch (error) {
      if (!(error instanceof ExovetError) || error.kind === "usage") throw error;
      table.warnings.push(`No ${target} model was trained, so a shipped one is explained. ${error.message}`);
    }
  }
  return null;
}

export function studyCandidates(
  table: CandidateTable,
  { features, seed, threads }: StudyOptions = {},
  { model: given, onProgress }: { model?: CatalogModel } & Pick<TrainExtras, "onProgress"> = {},
): Study {
  const clusters = clusterCandidates(table, { seed, threads });
  const trained = given
    ? null
    : trainWhatCanBe(table, { features, seed, threads }, { clustering: clusters.clustering, onProgress });
  // A model trained here has seen most of these rows' labels, so the ranking takes one from elsewhere.
  const ready = given ?? shippedModelFor(table);
  const ranking = rankCandidates(table, { openFirst: true, threads }, ready);
  return {
    tableName: table.name,
    clusters,
    implied: impliedColumns(table, clusters.cloud.screening.rows),
    training: trained?.summary ?? null,
    surrogate: explainCandidates(table, { target: "surrogate", seed, threads }, trained?.model ?? ready),
    disposition: explainCandidates(table, { seed, threads }, trained?.model.disposition ? trained.model : ready),
    ranking,
    warnings: [...new Set(table.warnings), ...clusters.summary.rows.dropped.map((dropped) => describeDropped(dropped))],
  };
}
