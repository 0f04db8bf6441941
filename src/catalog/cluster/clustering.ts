import * as z from "zod";
import { readVersionedJson } from "../../formats/stored.ts";
import { indexOfLargest } from "../../stats/multiclass.ts";
import { entropy } from "../../stats/partitions.ts";
import { indices, rowOf } from "../arrays.ts";
import type { Measurements, Quantity } from "../tables/quantities.ts";
import { fuzzyMemberships, MOST_CLUSTERS, MOST_FEATURES } from "./kernels.ts";
import { axisSchema, standardise } from "./space.ts";

export const CLUSTERING_VERSION = 1;
/** A row is in its cluster's core from this membership up, and on a border below it. */
const CORE_MEMBERSHIP = 0.7;

/** All that it takes to place new rows. */
export const clusteringSchema = z
  .object({
    formatVersion: z.int(),
    fuzziness: z.number().min(1.05).max(10),
    axes: z.array(axisSchema).min(1).max(MOST_FEATURES),
    /** By rising period. `center` is standardised. */
    clusters: z
      .array(z.object({ regime: z.string(), center: z.array(z.number()) }))
      .min(2)
      .max(MOST_CLUSTERS),
  })
  .refine(
    ({ axes, clusters }) => clusters.every(({ center }) => center.length === axes.length),
    "a centre lacks an axis",
  );

export type Clustering = z.infer<typeof clusteringSchema>;

export function readClustering(path: string): Clustering {
  return readVersionedJson(path, clusteringSchema, CLUSTERING_VERSION, "a saved clustering");
}

/** Rows' places among the clusters. */
export class Placement {
  readonly clusters: number;
  readonly rowCount: number;
  /** [clusters][rows] */
  readonly memberships: Float64Array;
  readonly labels: Uint8Array;
  readonly entropies: Float64Array;

  constructor(memberships: Float64Array, clusters: number) {
    this.clusters = clusters;
    this.memberships = memberships;
    this.rowCount = memberships.length / clusters;
    this.labels = new Uint8Array(this.rowCount);
    this.entropies = new Float64Array(this.rowCount);
    const shares = new Float64Array(clusters);
    for (let row = 0; row < this.rowCount; row++) {
      for (let cluster = 0; cluster < clusters; cluster++) shares[cluster] = memberships[cluster * this.rowCount + row];
      this.labels[row] = indexOfLargest(shares);
      this.entropies[row] = entropy(shares);
    }
  }

  membershipsOf(row: number): number[] {
    return rowOf(this.memberships, row, this.clusters);
  }

  isCore(row: number): boolean {
    return this.memberships[this.labels[row] * this.rowCount + row] >= CORE_MEMBERSHIP;
  }

  /** 0 at a centre, and 1 where all clusters have equal claims. */
  ambiguityOf(row: number): number {
    return Math.min(1, this.entropies[row] / Math.log(this.clusters));
  }
}

export function placePoints({ axes, clusters, fuzziness }: Clustering, points: Float64Array): Placement {
  const centers = Float64Array.from(clusters.flatMap(({ center }) => center));
  const problem = { points, features: axes.length, clusters: clusters.length, fuzziness };
  return new Placement(fuzzyMemberships({ ...problem, centers }).memberships, clusters.length);
}

export function placeSignals(clustering: Clustering, signals: Measurements): Placement {
  const columns = clustering.axes.map(({ name }) => signals[name as Quantity]);
  return placePoints(clustering, standardise(clustering.axes, columns, indices(signals.periodDays.length)));
}
