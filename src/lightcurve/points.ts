import { kernel } from "../base/addon.ts";
import { type ColumnView, viewOfNumbers } from "../formats/column-view.ts";
import { MOMENTUM_DUMP_BIT } from "./missions.ts";

/** The arrays of a light curve that follow its times. */
export const SERIES = ["flux", "fluxErr", "centroidColumn", "centroidRow", "background", "uncorrectedFlux"] as const;
type Series = (typeof SERIES)[number];

export type Points = { time: Float64Array; flux: Float32Array } & Partial<Record<Series, Float32Array>>;
export type PointColumns = Record<"time" | "flux", ColumnView> & Partial<Record<Series | "quality", ColumnView>>;

export interface Gathered {
  points: Points;
  dumpTimes: Float64Array;
  /** Points lost to the quality mask. */
  masked: number;
  /** Points that shared their time with another of a different flux. */
  averaged: number;
  medianFlux: number;
}

const gatherKernel = kernel<
  PointColumns & { mask: number; dumpBits: number },
  Points &
    Omit<Gathered, "points" | "averaged"> &
    Record<"isRising" | "hasFluxErr" | "hasCentroid" | "hasBackground" | "hasUncorrectedFlux", boolean>
>("gatherPoints");

/** A file's usable points, in order of time, with a median flux of 1. */
export function gatherPoints(columns: PointColumns, mask: number, hasDumpFlags: boolean): Gathered {
  const found = gatherKernel({ ...columns, mask: mask | 0, dumpBits: hasDumpFlags ? MOMENTUM_DUMP_BIT : 0 });
  const { time, flux, dumpTimes, masked, medianFlux, hasCentroid } = found;
  const points = {
    time,
    flux,
    fluxErr: found.hasFluxErr ? found.fluxErr : undefined,
    centroidColumn: hasCentroid ? found.centroidColumn : undefined,
    centroidRow: hasCentroid ? found.centroidRow : undefined,
    background: found.hasBackground ? found.background : undefined,
    uncorrectedFlux: found.hasUncorrectedFlux ? found.uncorrectedFlux : undefined,
  };
  return {
    points,
    dumpTimes,
    masked,
    medianFlux,
    averaged: 0,
    ...(found.isRising ? null : ordered(points, medianFlux)),
  };
}

/** Sorts, and makes one point of those that share a time. */
function ordered(points: Points, medianFlux: number): Pick<Gathered, "points" | "averaged" | "medianFlux"> {
  const { time, flux } = points;
  const order = Uint32Array.from(time.keys()).sort((a, b) => time[a] - time[b] || flux[a] - flux[b]);
  const rows = order.filter((row, at) => at === 0 || time[row] !== time[order[at - 1]]);
  const unique = takeRows(points, rows);
  let averaged = 0;
  for (let point = 0, at = 0; point < rows.length; point++) {
    let [total, count] = [0, 0];
    for (; at < order.length && time[order[at]] === unique.time[point]; at++) {
      if (count > 0 && flux[order[at]] === flux[order[at - 1]]) continue;
      total += flux[order[at]];
      count++;
    }
    unique.flux[point] = total / count;
    if (count > 1) averaged += count;
  }
  if (rows.length === order.length) return { points: unique, averaged, medianFlux };
  // The repeats had their say in the median, so it is taken again.
  const views = Object.entries(unique).map(([series, values]) => [series, viewOfNumbers(Float64Array.from(values))]);
  const again = gatherPoints(Object.fromEntries(views), 0, false);
  return { points: again.points, averaged, medianFlux: medianFlux * again.medianFlux };
}

const MOST_STRAYS = 3;
const SHORTEST_STRAY_GAP_DAYS = 10;

/** Drops a few end points that lie farther from the rest than the rest is long, as a time of 0 for "missing" does. */
export function withoutStrayTimes(points: Points): Points {
  const { time } = points;
  const reach = Math.min(MOST_STRAYS, Math.floor(time.length / 10));
  let [first, last] = [reach, time.length - 1 - reach];
  const longestGap = Math.max(time[last] - time[first], SHORTEST_STRAY_GAP_DAYS);
  while (first > 0 && time[first] - time[first - 1] <= longestGap) first--;
  while (last < time.length - 1 && time[last + 1] - time[last] <= longestGap) last++;
  const count = last - first + 1;
  return count === time.length
    ? points
    : takeRows(
        points,
        new Uint32Array(count).map((_, at) => first + at),
      );
}

export function takeRows(points: Points, rows: Uint32Array): Points {
  const take = <Values extends Float32Array | Float64Array>(values: Values, taken: Values): Values => {
    for (let at = 0; at < rows.length; at++) taken[at] = values[rows[at]];
    return taken;
  };
  const taken = { time: take<Float64Array>(points.time, new Float64Array(rows.length)) } as Points;
  for (const series of SERIES) {
    const values = points[series];
    if (values) taken[series] = take<Float32Array>(values, new Float32Array(rows.length));
  }
  return taken;
}
