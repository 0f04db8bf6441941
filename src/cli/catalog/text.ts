import type { ClusterSummary } from "../../catalog/cluster/analyse.ts";
import type { Explanation } from "../../catalog/explain/explain.ts";
import type { TrainSummary } from "../../catalog/model/train.ts";
import type { Ranking } from "../../catalog/ranking.ts";
import * as sheets from "../../report/catalog/tables.ts";
import { alignColumns } from "../columns.ts";

const SHOWN_ROWS = 25;

function paragraphs(parts: readonly (sheets.Sheet | string | null)[]): string {
  const describe = ({ title, headings, rows, note }: sheets.Sheet): string =>
    [title, alignColumns([headings, ...rows]).replace(/^/gm, "  "), note].filter(Boolean).join("\n");
  return parts.flatMap((part) => (part === null ? [] : typeof part === "string" ? part : describe(part))).join("\n\n");
}

export function describeClusters(summary: ClusterSummary): string {
  return paragraphs([
    sheets.validitySheet(summary),
    sheets.centroidSheet(summary),
    sheets.ruleSentences(summary).join("\n"),
    sheets.stellarSheet(summary),
    sheets.correlationSheet(summary),
    summary.coherence && sheets.coherenceSheet(summary.coherence, "the labels"),
  ]);
}

export function describeTraining({ disposition, ablation, surrogate, coherence }: TrainSummary): string {
  return paragraphs([
    ...(disposition ? sheets.dispositionSheets(disposition, ablation) : []),
    sheets.surrogateSheet(surrogate),
    coherence && sheets.coherenceSheet(coherence, "the model's probabilities"),
  ]);
}

export function describeExplanation({ global, rows }: Explanation): string {
  return paragraphs([sheets.importanceSheet(global), ...rows.map(sheets.localSheet)]);
}

export function describeRanking({ rows, scored, model }: Ranking): string {
  const shown = rows.slice(0, SHOWN_ROWS);
  const title = `The first ${shown.length} of ${rows.length} rows (${scored} scored), by the ${model} model`;
  return paragraphs([sheets.rankingSheet(title, shown, false)]);
}
