import { parseOptions } from "../base/options.ts";
import { orNull, sampleOf } from "./arrays.ts";
import { assessRows } from "./assess.ts";
import { type Assessment, describeTerms } from "./assessment.ts";
import { describeAbsentFeatures, shippedModelFor } from "./model/choose.ts";
import { featureMatrix } from "./model/features.ts";
import { type CatalogModel, dispositionOf } from "./model/model.ts";
import { type RankOptions, rankOptionsSchema } from "./options.ts";
import { meritsOf } from "./priority.ts";
import type { RankedRow, Ranking } from "./ranking.ts";
import type { CandidateTable } from "./tables/candidate-table.ts";
import { measure } from "./tables/context.ts";
import { parseLabels } from "./tables/labels.ts";
import { type Signal, selectRows, signalReader } from "./tables/quantities.ts";
import { RESULT_COLUMNS } from "./tables/records.ts";
import { describeDropped, screenSignals } from "./tables/screening.ts";

/** Bounds the memory that SHAP terms take. */
const CHUNK_ROWS = 4096;

function unscoredRow(table: CandidateTable, row: number, signal: Signal, reason: string | null): RankedRow {
  return {
    rank: null,
    row: row + 1,
    name: table.nameOf(row),
    starId: table.starIds?.[row] ?? null,
    disposition: table.dispositions?.[row] || null,
    priority: null,
    planetProbability: null,
    ambiguity: null,
    significance: null,
    plausibility: null,
    brightness: null,
    cluster: null,
    regime: null,
    periodDays: orNull(signal.periodDays),
    durationHours: orNull(signal.durationHours),
    depthPpm: orNull(signal.depthPpm),
    snr: orNull(signal.snr),
    radiusEarth: orNull(signal.radiusEarth),
    magnitude: orNull(signal.magnitude),
    leadingTerms: [],
    reason: reason ? `No score: ${reason}.` : "",
  };
}

/** The network's probability, where the table holds our own results, outranks one from catalogue values. */
function scoreOf(
  signal: Signal,
  assessment: Assessment,
  fromCurve: number | null,
  verdict: string,
): Partial<RankedRow> {
  const { cluster, regime, ambiguity, leadingTerms } = assessment;
  const planetProbability = fromCurve ?? assessment.planetProbability;
  const { doubts, ...merits } = meritsOf(signal, planetProbability, ambiguity, verdict);
  const sentences = [
    fromCurve !== null && "The probability is from the light curve.",
    describeTerms(leadingTerms),
    doubts.length > 0 && `Lowered because ${doubts.join(", and ")}.`,
  ];
  return {
    ...merits,
    planetProbability,
    ambiguity,
    cluster,
    regime,
    leadingTerms,
    reason: sentences.filter(Boolean).join(" "),
  };
}

function settledRows(table: CandidateTable): (row: RankedRow) => boolean {
  const { classes, ofRow } = parseLabels(table.dispositions ?? []);
  return ({ row }) => !["CANDIDATE", "PC", undefined].includes(classes[ofRow[row - 1]]);
}

/** A follow-up list that keeps every row of the table. With no model given, a shipped one suits the table. */
export function rankCandidates(
  table: CandidateTable,
  options: RankOptions = {},
  model: CatalogModel = shippedModelFor(table),
): Ranking {
  const { openFirst, threads } = parseOptions(rankOptionsSchema, options);
  const classifier = dispositionOf(model);
  const signals = measure(table);
  const screening = screenSignals(table);
  const signalAt = signalReader(signals);
  const matrixOf = (some: readonly number[]): ReturnType<typeof featureMatrix> =>
    featureMatrix(classifier.features, model.clustering, selectRows(signals, some));
  const fromCurves = table.numbers([RESULT_COLUMNS.probability]);
  const verdicts = table.source.optionalStrings(RESULT_COLUMNS.verdict);

  const rows = Array.from({ length: table.rowCount }, (_, row) =>
    unscoredRow(table, row, signalAt(row), screening.reasonOf(row)),
  );
  for (let from = 0; from < screening.rows.length; from += CHUNK_ROWS) {
    const chunk = screening.rows.slice(from, from + CHUNK_ROWS);
    assessRows(model, matrixOf(chunk), { threads }).forEach((assessment, at) => {
      const row = chunk[at];
      Object.assign(rows[row], scoreOf(signalAt(row), assessment, orNull(fromCurves?.[row]), verdicts?.[row] ?? ""));
    });
  }

  const isSettled = openFirst ? settledRows(table) : () => false;
  const key = (row: RankedRow): number => (row.priority === null ? -3 : row.priority - 2 * Number(isSettled(row)));
  rows.sort((a, b) => key(b) - key(a));
  for (let at = 0; at < screening.rows.length; at++) rows[at].rank = at + 1;
  const warnings = [
    ...table.warnings,
    ...screening.dropped.map((dropped) => describeDropped(dropped, "No score for")),
    ...describeAbsentFeatures(classifier, matrixOf(sampleOf(screening.rows, CHUNK_ROWS, 0)).rows),
  ];
  return { schemaVersion: 1, model: model.name, scored: screening.rows.length, rows, warnings };
}
