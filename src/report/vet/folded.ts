import { type FlatCurve, wrapped } from "../../signal/curve.ts";

export interface Bin {
  x: number;
  y: number;
  error: number;
}

export interface Folded {
  x: number[];
  y: number[];
  bins: Bin[];
}

export interface FoldView {
  periodDays: number | null;
  epoch: number;
  halfSpanDays: number;
  bins: number;
  /** What times and fluxes are multiplied by, for the axes. */
  xScale: number;
  yScale: number;
}

/** The points within a view of the fold, and their weighted means in even bins. */
export function foldedPoints({ time, flux, weight }: FlatCurve, view: FoldView): Folded {
  const { periodDays, epoch, halfSpanDays, bins, xScale, yScale } = view;
  const sums = Array.from({ length: bins }, () => ({ x: 0, y: 0, weight: 0 }));
  const [x, y]: number[][] = [[], []];
  for (let point = 0; point < time.length; point++) {
    const days = wrapped(time[point] - epoch, periodDays);
    if (weight[point] === 0 || Math.abs(days) >= halfSpanDays) continue;
    x.push(days * xScale);
    y.push(flux[point] * yScale);
    const bin = sums[Math.min(bins - 1, Math.floor((bins * (days + halfSpanDays)) / (2 * halfSpanDays)))];
    bin.x += weight[point] * days * xScale;
    bin.y += weight[point] * flux[point] * yScale;
    bin.weight += weight[point];
  }
  const filled = sums.filter((bin) => bin.weight > 0);
  return {
    x,
    y,
    bins: filled.map((bin) => ({
      x: bin.x / bin.weight,
      y: bin.y / bin.weight,
      error: yScale / Math.sqrt(bin.weight),
    })),
  };
}
