import { kernel } from "../base/addon.ts";
import { type Compute, ON_ONE_CORE } from "../base/compute.ts";
import type { FlatCurve } from "./curve.ts";

/** The usable points of a detrended curve, folded on a period. They stay in order of time. */
export interface Fold {
  periodDays: number;
  /** The time from the nearest mid-transit. */
  offsetDays: Float32Array;
  /** Relative flux less 1. */
  flux: Float32Array;
  weight: Float32Array;
  /** What was folded, for a GPU to fold for itself. */
  source: { curve: FlatCurve; epoch: number; compute: Compute };
}

/** Bins of one width, spread evenly so that the outer edges lie `halfSpanDays` either side of the centre. */
export interface ViewGrid {
  centerDays: number;
  halfSpanDays: number;
  bins: number;
  binWidthDays: number;
}

export interface BinSums {
  weightedFlux: Float64Array;
  weight: Float64Array;
}

const foldKernel = kernel<
  { curve: FlatCurve; periodDays: number; epoch: number },
  Omit<Fold, "periodDays" | "source"> & { points: number }
>("fold");
const medianKernel = kernel<{ fold: Fold; grid: ViewGrid; onGpu: boolean }, { medians: Float32Array }>("medianBins");
const sumKernel = kernel<{ fold: Fold; bins: number }, BinSums>("sumBins");

export function foldCurve(curve: FlatCurve, periodDays: number, epoch: number, compute: Compute = ON_ONE_CORE): Fold {
  const { offsetDays, flux, weight, points } = foldKernel({ curve, periodDays, epoch });
  return {
    periodDays,
    offsetDays: offsetDays.subarray(0, points),
    flux: flux.subarray(0, points),
    weight: weight.subarray(0, points),
    source: { curve, epoch, compute },
  };
}

/** The median flux of each bin, or NaN where it is empty. Bins may overlap, and they wrap round the period. */
export function medianBins(fold: Fold, grid: ViewGrid): Float32Array {
  return fold.source.compute.run(0, (onGpu) => medianKernel({ fold, grid, onGpu }).medians);
}

/** Sums in equal bins over one period. Bin 0 is centred on the transit. */
export function sumBins(fold: Fold, bins: number): BinSums {
  return sumKernel({ fold, bins });
}
