import { Compute } from "../../base/compute.ts";
import { parseOptions } from "../../base/options.ts";
import { indexOfLargest } from "../../stats/multiclass.ts";
import { indices, sampleIndices, sampleOf } from "../arrays.ts";
import { type Coherence, coherenceOf } from "../coherence.ts";
import { type ClusterOptions, clusterOptionsSchema, USUAL_CLUSTERS } from "../options.ts";
import type { CandidateTable } from "../tables/candidate-table.ts";
import { parseLabels, UNLABELLED } from "../tables/labels.ts";
import { type DroppedRows, Screening } from "../tables/screening.ts";
import { type Clustering, Placement, placePoints } from "./clustering.ts";
import { type Cloud, cloudOf, fitClustering } from "./fit.ts";
import { type ClusterProfile, profilesOf } from "./profiles.ts";
import { axisColumns, axisValues, physicalValue, standardise, wordFor } from "./space.ts";
import { type Correlation, correlationsOf, type PrincipalComponent, principalComponents } from "./structure.ts";
import { type Indices, indicesOf, type Silhouette, silhouetteOf, stabilityOf } from "./validity.ts";

const MOST_DESCRIBED_ROWS = 100_000;

export interface ClusteringSummary extends Indices, Silhouette {
  k: number;
  /** In physical units, by rising period. */
  centroids: Record<string, number>[];
  stability: ReturnType<typeof stabilityOf>;
}

export interface ClusterSummary {
  rows: { read: number; used: number; dropped: DroppedRows[] };
  features: string[];
  clusterings: ClusteringSummary[];
  /** Has the highest fuzzy silhouette. */
  suggestedK: number;
  /** The clustering that the rest describes: k = 3 where that was tried, else the suggested one. */
  chosenK: number;
  /** Whether rules, shares, correlations and coherence come from a sample of the rows. */
  isDescriptionSampled: boolean;
  clusters: ClusterProfile[];
  correlations: Correlation[];
  principalComponents: PrincipalComponent[];
  /** Null without labels. */
  coherence: Coherence | null;
  /** Where fuzzy C-means ran. */
  backend: Compute["ranOn"];
  warnings: string[];
  timingsMs: { fcm: number; silhouette: number };
}

export interface ClusterAnalysis {
  summary: ClusterSummary;
  clustering: Clustering;
  cloud: Cloud;
  /** Of the usable rows, which are `cloud.screening.rows`. */
  placement: Placement;
}

/** Some tables have no SNR, which hardly moves a row, so it alone may be missing. */
function cloudIn(table: CandidateTable, { axes }: Clustering): Cloud {
  const isOptional = (name: string): boolean => name === "snr" && !axisValues(table, name);
  for (const { name } of axes.filter((axis) => isOptional(axis.name))) {
    table.warnings.push(`${table.name} has no ${wordFor(name)}, so each row takes the clustering's median.`);
  }
  const screening = new Screening(
    table,
    axisColumns(
      table,
      axes.filter(({ name }) => !isOptional(name)),
    ),
  );
  screening.requireRows(1, "placing rows");
  const columns = axes.map(({ name }) => axisValues(table, name));
  return { screening, axes, columns, points: standardise(axes, columns, screening.rows) };
}

function coherenceWithLabels(
  table: CandidateTable,
  { screening }: Cloud,
  placement: Placement,
  seed: number,
): Coherence | null {
  if (!table.dispositions) return null;
  const { classes, ofRow } = parseLabels(table.dispositions);
  const labelled = indices(placement.rowCount).filter((at) => ofRow[screening.rows[at]] !== UNLABELLED);
  if (classes.length < 2 || labelled.length < 2) return null;
  const places = sampleOf(labelled, MOST_DESCRIBED_ROWS, seed);
  const clustered = {
    memberships: places.map((at) => placement.membershipsOf(at)),
    clusters: places.map((at) => placement.labels[at]),
  };
  return coherenceOf(
    clustered,
    places.map((at) => ofRow[screening.rows[at]]),
    classes,
  );
}

/** A small table cannot fill many clusters. */
function usualCountsFor({ rowCount }: CandidateTable): number[] {
  return [2, 3, 4, 5, 6].filter((count) => count <= Math.max(USUAL_CLUSTERS, rowCount / 10));
}

/** Finds fuzzy clusters for each k and judges them, or places the rows in a `saved` clustering. */
export function clusterCandidates(
  table: CandidateTable,
  options: ClusterOptions = {},
  saved?: Clustering,
): ClusterAnalysis {
  const settings = parseOptions(clusterOptionsSchema, options);
  const compute = new Compute(settings);
  const counts = [...new Set(settings.k ?? usualCountsFor(table))];
  const cloud = saved ? cloudIn(table, saved) : cloudOf(table, settings.features, Math.max(...counts));
  const timingsMs = { fcm: 0, silhouette: 0 };
  const timed = <Value>(step: keyof typeof timingsMs, job: () => Value): Value => {
    const start = performance.now();
    const value = job();
    timingsMs[step] += performance.now() - start;
    return value;
  };
  const found: Clustering[] = [];
  const judge = (clustering: Clustering, placement: Placement): ClusteringSummary => {
    found.push(clustering);
    return {
      k: placement.clusters,
      ...indicesOf(clustering, cloud.points, placement),
      ...timed("silhouette", () => silhouetteOf(cloud.points, placement, settings)),
      centroids: clustering.clusters.map(({ center }) =>
        Object.fromEntries(cloud.axes.map((axis, at) => [axis.name, physicalValue(axis, center[at])])),
      ),
      stability: saved ? null : stabilityOf(clustering, cloud.points, settings),
    };
  };
  const fit = (k: number): ClusteringSummary => {
    const { clustering, memberships, hasConverged } = timed("fcm", () => fitClustering(cloud, k, settings, compute));
    if (!hasConverged) table.warnings.push(`The clustering with k = ${k} had not settled at the last sweep allowed.`);
    return judge(clustering, new Placement(memberships, k));
  };

  const clusterings = saved ? [judge(saved, placePoints(saved, cloud.points))] : counts.map(fit);
  const suggested = found[indexOfLargest(clusterings.map(({ fuzzySilhouette }) => fuzzySilhouette))];
  const clustering = found.find(({ clusters }) => clusters.length === USUAL_CLUSTERS) ?? suggested;
  const placement = placePoints(clustering, cloud.points);
  const sample = (count: number): number[] => sampleIndices(count, MOST_DESCRIBED_ROWS, settings.seed);
  const summary: ClusterSummary = {
    rows: { read: table.rowCount, used: placement.rowCount, dropped: cloud.screening.dropped },
    features: cloud.axes.map(({ name }) => name),
    clusterings,
    suggestedK: suggested.clusters.length,
    chosenK: placement.clusters,
    isDescriptionSampled: table.rowCount > MOST_DESCRIBED_ROWS,
    clusters: profilesOf(table, cloud, clustering, placement, sample(placement.rowCount)),
    correlations: correlationsOf(cloud, sample(table.rowCount)),
    principalComponents: principalComponents(cloud),
    coherence: coherenceWithLabels(table, cloud, placement, settings.seed),
    backend: compute.ranOn,
    warnings: [...table.warnings, ...compute.warnings],
    timingsMs,
  };
  return { summary, clustering, cloud, placement };
}
