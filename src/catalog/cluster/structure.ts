import { EigenvalueDecomposition } from "ml-matrix";
import { pearson, ranks } from "../../stats/correlation.ts";
import { mean, sum } from "../../stats/descriptive.ts";
import { indexOfLargest } from "../../stats/multiclass.ts";
import { columnOf, indices, takeRows } from "../arrays.ts";
import { ROGUE } from "../tables/screening.ts";
import type { Cloud } from "./fit.ts";

export interface Correlation {
  pair: [string, string];
  pearson: number | null;
  /** After taking the logarithm of each feature that is clustered on one. */
  pearsonLog: number | null;
  spearman: number | null;
}

export interface PrincipalComponent {
  varianceShare: number;
  /** In the order of the features. */
  loadings: number[];
}

/** Over those of the table's rows that have every feature, rogue ones included, and before clipping. */
export function correlationsOf({ axes, columns, screening }: Cloud, tableRows: readonly number[]): Correlation[] {
  const rows = tableRows.filter((row) => (screening.reasonOf(row) ?? ROGUE) === ROGUE);
  const present = axes.flatMap((axis, at) => (columns[at] ? [{ axis, values: takeRows(columns[at], rows) }] : []));
  const pairs = present.flatMap((_, first) =>
    indices(present.length)
      .slice(first + 1)
      .map((second) => [first, second]),
  );

  const correlate = (transform: (feature: (typeof present)[number]) => Float64Array): (number | null)[] => {
    const transformed = present.map(transform);
    return pairs.map(([first, second]) => pearson(transformed[first], transformed[second]));
  };
  const plain = correlate(({ values }) => values);
  const logarithmic = correlate(({ axis, values }) => (axis.isLog ? values.map(Math.log10) : values));
  const ranked = correlate(({ values }) => ranks(values));
  return pairs.map(([first, second], at) => ({
    pair: [present[first].axis.name, present[second].axis.name],
    pearson: plain[at],
    pearsonLog: logarithmic[at],
    spearman: ranked[at],
  }));
}

export function principalComponents({ axes, points }: Cloud): PrincipalComponent[] {
  const rowCount = points.length / axes.length;
  const columns = axes.map((_, axis) => columnOf(points, axis, rowCount));
  const means = columns.map(mean);
  const covariance = columns.map((x, first) =>
    columns.map((y, second) => {
      let total = 0;
      for (let row = 0; row < rowCount; row++) total += x[row] * y[row];
      return total / rowCount - means[first] * means[second];
    }),
  );
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(covariance, { assumeSymmetric: true });
  return realEigenvalues
    .map((variance, at) => {
      const vector = eigenvectorMatrix.getColumn(at);
      const sign = Math.sign(vector[indexOfLargest(vector.map(Math.abs))]);
      return {
        varianceShare: Math.max(0, variance / sum(realEigenvalues)) || 0,
        loadings: vector.map((value) => sign * value),
      };
    })
    .sort((a, b) => b.varianceShare - a.varianceShare);
}

export function project({ loadings }: PrincipalComponent, point: readonly number[]): number {
  return sum(loadings.map((loading, axis) => loading * point[axis]));
}
