import { Random } from "../../base/random.ts";
import { mean, sum } from "../../stats/descriptive.ts";
import { confusionMatrix } from "../../stats/metrics.ts";
import { partitionAgreement } from "../../stats/partitions.ts";
import { indices, sampleIndices, takeRows } from "../arrays.ts";
import type { ClusterSettings } from "../options.ts";
import { type Clustering, type Placement, placePoints } from "./clustering.ts";
import { fitClustering } from "./fit.ts";
import { silhouettes } from "./kernels.ts";

/** The silhouette's cost grows as the square of the rows. */
const MOST_EXACT_ROWS = 100_000;
const SAMPLED_ROWS = 40_000;
const MOST_BOOTSTRAP_ROWS = 20_000;

export interface Indices {
  /** The partition coefficient: 1 for crisp clusters, 1/k for none. */
  fpc: number;
  /** Null where two centres coincide. */
  xieBeni: number | null;
  partitionEntropy: number;
}

export interface Silhouette {
  silhouette: number;
  /** Weighted by each row's lead of its first membership over its second. */
  fuzzySilhouette: number;
  isSilhouetteSampled: boolean;
  silhouetteRows: number;
}

export function indicesOf({ clusters, fuzziness }: Clustering, points: Float64Array, placement: Placement): Indices {
  const { memberships, rowCount } = placement;
  let [squares, objective, separation] = [0, 0, Number.POSITIVE_INFINITY];
  clusters.forEach(({ center }, cluster) => {
    for (let row = 0; row < rowCount; row++) {
      const membership = memberships[cluster * rowCount + row];
      let distance = 0;
      for (let axis = 0; axis < center.length; axis++) distance += (points[axis * rowCount + row] - center[axis]) ** 2;
      squares += membership * membership;
      objective += distance * (fuzziness === 2 ? membership * membership : membership ** fuzziness);
    }
    for (const other of clusters.slice(0, cluster)) {
      separation = Math.min(separation, sum(center.map((value, axis) => (value - other.center[axis]) ** 2)));
    }
  });
  return {
    fpc: squares / rowCount,
    xieBeni: separation > 1e-9 ? objective / (rowCount * separation) : null,
    partitionEntropy: mean(placement.entropies),
  };
}

export function silhouetteOf(
  points: Float64Array,
  placement: Placement,
  { seed, threads }: ClusterSettings,
): Silhouette {
  const { rowCount, clusters, memberships } = placement;
  const isSampled = rowCount > MOST_EXACT_ROWS;
  const rows = sampleIndices(rowCount, isSampled ? SAMPLED_ROWS : rowCount, seed);
  const labels = new Uint8Array(rows.length).map((_, at) => placement.labels[rows[at]]);
  const values = silhouettes({
    points: takeRows(points, rows, points.length / rowCount),
    labels,
    clusters,
    threads,
  }).silhouettes;
  const leads = rows.map((row, at) => {
    let second = 0;
    for (let cluster = 0; cluster < clusters; cluster++) {
      if (cluster !== labels[at]) second = Math.max(second, memberships[cluster * rowCount + row]);
    }
    return memberships[labels[at] * rowCount + row] - second;
  });
  return {
    silhouette: mean(values),
    fuzzySilhouette: sum(leads.map((lead, at) => lead * values[at])) / sum(leads) || 0,
    isSilhouetteSampled: isSampled,
    silhouetteRows: rows.length,
  };
}

/** The adjusted Rand index between a clustering and those of resampled rows: 1 where resampling changes nothing. */
export function stabilityOf(
  clustering: Clustering,
  points: Float64Array,
  settings: ClusterSettings,
): { mean: number; lowest: number } | null {
  if (settings.bootstrap === 0) return null;
  const { axes, clusters } = clustering;
  const rowCount = points.length / axes.length;
  const random = new Random(settings.seed);
  const draw = (): Float64Array => {
    const rows = indices(Math.min(rowCount, MOST_BOOTSTRAP_ROWS)).map(() => random.integer(rowCount));
    return takeRows(points, rows, axes.length);
  };
  const probes = takeRows(points, sampleIndices(rowCount, 5000, settings.seed), axes.length);
  const reference = placePoints(clustering, probes).labels;
  const agreements = indices(settings.bootstrap).map((round) => {
    const again = fitClustering({ axes, points: draw() }, clusters.length, {
      ...settings,
      seed: (settings.seed + round + 1) | 0,
    });
    const counts = confusionMatrix(placePoints(again.clustering, probes).labels, reference, clusters.length);
    return partitionAgreement(counts).adjustedRandIndex;
  });
  return { mean: mean(agreements), lowest: Math.min(...agreements) };
}
