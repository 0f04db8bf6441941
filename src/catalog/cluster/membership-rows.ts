import type { CsvCell } from "../../formats/csv.ts";
import { rowOf } from "../arrays.ts";
import { GRAZING_IMPACT } from "../physics.ts";
import type { CandidateTable } from "../tables/candidate-table.ts";
import type { ClusterAnalysis } from "./analyse.ts";
import { project } from "./structure.ts";

const short = (value: number): number => Math.round(value * 1e6) / 1e6;

/** A header, then each of the table's rows with its place among the clusters or the reason that it has none. */
export function* membershipRows(table: CandidateTable, analysis: ClusterAnalysis): Generator<CsvCell[]> {
  const { cloud, clustering, placement, summary } = analysis;
  const components = summary.principalComponents.slice(0, 2);
  const placed = [
    ...[
      "cluster",
      "regime",
      ...clustering.clusters.map((_, at) => `membership${at}`),
      "entropy",
      "ambiguity",
      "isCore",
    ],
    ...[...components.map((_, at) => `pc${at + 1}`), "isGrazingSoft", "isGrazingHard"],
  ];
  yield ["row", "name", ...placed, "reason"];
  const impacts = table.values("impact");
  for (let row = 0, at = 0; row < table.rowCount; row++) {
    const reason = cloud.screening.reasonOf(row);
    if (reason) {
      yield [row + 1, table.nameOf(row), ...placed.map(() => null), reason];
      continue;
    }
    const point = rowOf(cloud.points, at, cloud.axes.length);
    const impact = impacts?.[row] ?? Number.NaN;
    yield [
      ...[row + 1, table.nameOf(row), placement.labels[at], clustering.clusters[placement.labels[at]].regime],
      ...[...placement.membershipsOf(at), placement.entropies[at], placement.ambiguityOf(at)].map(short),
      placement.isCore(at),
      ...components.map((component) => short(project(component, point))),
      ...Object.values(GRAZING_IMPACT).map((from) => (Number.isNaN(impact) ? null : impact >= from)),
      null,
    ];
    at++;
  }
}

/** Whether a file that starts so has the columns that `membershipRows` writes, and no others. */
export function isMembershipHead(head: string): boolean {
  return /^row,name,cluster,regime,(?:membership\d+,)+entropy,ambiguity,isCore,(?:pc\d,)*(?:isGrazing\w+,)+reason\n/.test(
    head,
  );
}
