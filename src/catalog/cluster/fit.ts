import type { Compute } from "../../base/compute.ts";
import { columnOf, indices } from "../arrays.ts";
import type { ClusterSettings } from "../options.ts";
import type { CandidateTable } from "../tables/candidate-table.ts";
import { Screening } from "../tables/screening.ts";
import { CLUSTERING_VERSION, type Clustering } from "./clustering.ts";
import { fuzzyCMeans } from "./kernels.ts";
import { regimeOf } from "./rules.ts";
import { type Axis, axisColumns, chooseAxes, fitAxis, standardise } from "./space.ts";

const TOLERANCE = 1e-5;
const MOST_SWEEPS = 1000;

/** A table's usable rows, made ready for clustering. */
export interface Cloud {
  screening: Screening;
  axes: Axis[];
  /** Each axis's values for all of the table's rows, as read. */
  columns: (Float64Array | null)[];
  /** [axes][usable rows], standardised. */
  points: Float64Array;
}

export interface Fit {
  clustering: Clustering;
  /** [clusters][rows] */
  memberships: Float64Array;
  hasConverged: boolean;
}

export function cloudOf(table: CandidateTable, features: readonly string[] | undefined, clusters: number): Cloud {
  const choices = chooseAxes(table, features);
  const needed = axisColumns(table, choices);
  const screening = new Screening(table, needed);
  screening.requireRows(2 * clusters, `finding ${clusters} clusters`);
  const columns = needed.map(({ values }) => values);
  const axes = choices.map((choice, at) => fitAxis(choice, columns[at], screening.rows));
  return { screening, axes, columns, points: standardise(axes, columns, screening.rows) };
}

export function fitClustering(
  { axes, points }: Pick<Cloud, "axes" | "points">,
  clusters: number,
  { m: fuzziness, restarts, start, seed, threads }: ClusterSettings,
  compute?: Compute,
): Fit {
  const features = axes.length;
  const { centers, memberships, hasConverged } = fuzzyCMeans(
    {
      ...{ points, features, clusters, fuzziness, restarts, seed, threads },
      startsFarApart: start === "spread",
      tolerance: TOLERANCE,
      mostSweeps: MOST_SWEEPS,
    },
    compute,
  );
  const leading = Math.max(
    0,
    axes.findIndex(({ name }) => name === "periodDays"),
  );
  const centerOf = (cluster: number): number[] => Array.from(columnOf(centers, cluster, features));
  const order = indices(clusters).sort((a, b) => centerOf(a)[leading] - centerOf(b)[leading]);
  const sorted = order.map(centerOf).map((center) => ({ regime: regimeOf(axes, center), center }));
  reorderColumns(memberships, order);
  const clustering = { formatVersion: CLUSTERING_VERSION, fuzziness, axes, clusters: sorted };
  return { clustering, memberships, hasConverged };
}

/** In place, since a million rows' memberships are too large to copy lightly. */
function reorderColumns(matrix: Float64Array, order: readonly number[]): void {
  const rows = matrix.length / order.length;
  const held = new Float64Array(order.length);
  for (let row = 0; row < rows; row++) {
    for (let at = 0; at < order.length; at++) held[at] = matrix[order[at] * rows + row];
    for (let at = 0; at < order.length; at++) matrix[at * rows + row] = held[at];
  }
}
