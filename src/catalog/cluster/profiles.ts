import { mean, median } from "../../stats/descriptive.ts";
import { indices, orNull, takeRows } from "../arrays.ts";
import { GRAZING_IMPACT, type Implied, impliedBy, LARGEST_PLANET_EARTHS } from "../physics.ts";
import type { CandidateTable } from "../tables/candidate-table.ts";
import { type Measurements, signalReader } from "../tables/quantities.ts";
import type { Clustering, Placement } from "./clustering.ts";
import type { Cloud } from "./fit.ts";
import { ruleOf } from "./rules.ts";

export interface StellarCheck {
  /** Those whose star has a radius. */
  rows: number;
  medianRadiusEarth: number;
  medianScaledAxis: number;
  medianDurationAnomaly: number;
  /** Of radii above 22 Earths. */
  oversizedShare: number;
  /** Of durations under half, and over twice, the expected. */
  shortShare: number;
  longShare: number;
}

export interface ClusterProfile {
  regime: string;
  rule: string;
  rows: number;
  coreShare: number | null;
  meanEntropy: number | null;
  /** Of impact parameters from 0.8, and from 0.85; null where the table has none. */
  grazingShare: { soft: number; hard: number } | null;
  stellar: StellarCheck | null;
}

export type ImpliedColumns = Record<Exclude<keyof Implied, "densitySun">, Float64Array>;

const shareOf = (values: Float64Array, test: (value: number) => boolean): number =>
  values.reduce((count, value) => count + Number(test(value)), 0) / values.length;

/** For some of the table's rows; null where it has no stellar radii. */
export function impliedColumns(table: CandidateTable, rows: readonly number[]): ImpliedColumns | null {
  const needed = ["radiusSun", "periodDays", "durationHours", "depthPpm"] as const;
  if (!needed.every((quantity) => table.values(quantity))) return null;
  const present = [...needed, "massSun" as const, "logg" as const].filter((quantity) => table.values(quantity));
  const signalAt = signalReader(Object.fromEntries(present.map((name) => [name, table.values(name)])) as Measurements);
  const column = (): Float64Array => new Float64Array(rows.length);
  const columns = { depthRadiusEarth: column(), scaledAxis: column(), durationAnomaly: column() };
  for (let row = 0; row < rows.length; row++) {
    const implied = impliedBy(signalAt(rows[row]));
    columns.depthRadiusEarth[row] = implied.depthRadiusEarth;
    columns.scaledAxis[row] = implied.scaledAxis;
    columns.durationAnomaly[row] = implied.durationAnomaly;
  }
  return columns;
}

function stellarCheck(implied: ImpliedColumns | null): StellarCheck | null {
  if (!implied) return null;
  const rows = indices(implied.scaledAxis.length).filter((row) =>
    Number.isFinite(implied.depthRadiusEarth[row] + implied.durationAnomaly[row]),
  );
  if (rows.length === 0) return null;
  const [radii, anomalies] = [takeRows(implied.depthRadiusEarth, rows), takeRows(implied.durationAnomaly, rows)];
  return {
    rows: rows.length,
    medianRadiusEarth: median(radii),
    medianScaledAxis: median(takeRows(implied.scaledAxis, rows)),
    medianDurationAnomaly: median(anomalies),
    oversizedShare: shareOf(radii, (radius) => radius > LARGEST_PLANET_EARTHS),
    shortShare: shareOf(anomalies, (anomaly) => anomaly < 0.5),
    longShare: shareOf(anomalies, (anomaly) => anomaly > 2),
  };
}

/** `described` are the places, among the clustered rows, that all but the counts come from. */
export function profilesOf(
  table: CandidateTable,
  cloud: Cloud,
  clustering: Clustering,
  placement: Placement,
  described: readonly number[],
): ClusterProfile[] {
  const impacts = table.values("impact");

  return clustering.clusters.map(({ regime }, cluster) => {
    const places = described.filter((at) => placement.labels[at] === cluster);
    const rows = places.map((at) => cloud.screening.rows[at]);
    const known = impacts && takeRows(impacts, rows).filter(Number.isFinite);
    const grazing = (from: number): number => shareOf(known as Float64Array, (impact) => impact >= from);
    return {
      regime,
      rule: ruleOf(
        cloud.axes,
        cloud.columns.map((values) => (values ? takeRows(values, rows) : new Float64Array())),
      ),
      rows: placement.labels.reduce((count, label) => count + Number(label === cluster), 0),
      coreShare: orNull(places.reduce((count, at) => count + Number(placement.isCore(at)), 0) / rows.length),
      meanEntropy: orNull(mean(takeRows(placement.entropies, places))),
      grazingShare: known?.length ? { soft: grazing(GRAZING_IMPACT.soft), hard: grazing(GRAZING_IMPACT.hard) } : null,
      stellar: stellarCheck(impliedColumns(table, rows)),
    };
  });
}
