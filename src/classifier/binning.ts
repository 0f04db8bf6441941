import { type Fold, medianBins } from "../signal/fold.ts";
import { median } from "../stats/descriptive.ts";
import type { Binning } from "./recipe.ts";
import { localHalfSpan, normalise, type Views } from "./views.ts";

/** Joins the filled bins with straight lines, and holds the outermost ones out to the ends. */
function interpolateEmpty(view: Float32Array): void {
  let before = -1;
  for (let bin = 0; bin < view.length; bin++) {
    if (Number.isNaN(view[bin])) continue;
    for (let empty = before + 1; empty < bin; empty++) {
      const start = before < 0 ? view[bin] : view[before];
      view[empty] = start + ((view[bin] - start) * (empty - before)) / (bin - before);
    }
    before = bin;
  }
  view.fill(view[before], before + 1);
}

function finished(view: Float32Array, emptyBins: Binning["emptyBins"]): Float32Array {
  if (!view.includes(Number.NaN)) return normalise(view);
  const filled = view.filter((value) => !Number.isNaN(value));
  if (filled.length === 0) return view.fill(0);
  if (emptyBins === "interpolate") {
    interpolateEmpty(view);
    return normalise(view);
  }
  const level = median(filled);
  return normalise(view.map((value) => (Number.isNaN(value) ? level : value)));
}

/** Bins a fold as a data set's views were binned. */
export function binViews({ global, local, emptyBins }: Binning, fold: Fold, durationHours: number): Views {
  const { periodDays } = fold;
  const view = (halfSpanDays: number, bins: number, binWidthDays: number): Float32Array =>
    finished(medianBins(fold, { centerDays: 0, halfSpanDays, bins, binWidthDays }), emptyBins);
  const duty = Math.min(durationHours / 24 / periodDays, 0.5);
  return {
    global: view(periodDays / 2, global.bins, (global.binWidth * periodDays) / global.bins),
    local: local && view(localHalfSpan(duty) * periodDays, local.bins, local.binWidthDurations * duty * periodDays),
  };
}
