import { rounded } from "../base/text.ts";
import { HOURS_PER_DAY, PPM } from "../signal/curve.ts";
import { foldCurve, medianBins } from "../signal/fold.ts";
import type { Measurement } from "../signal/measure.ts";

const COLUMNS = 61;
const ROWS = 8;
const LABEL_WIDTH = 12;

/** The transit, folded and binned, in lines of text that end with a blank one; none where it has no data. */
export function sketchTransit({ curve, fit, folded, events }: Measurement): string[] {
  if (events.orbit.length === 0) return [];
  const halfSpanDays = Math.min(2 * fit.durationDays, (fit.periodDays ?? Infinity) / 2);
  // A single transit is folded on a period so long that nothing comes round again.
  const fold =
    folded?.fold ?? foldCurve(curve, 4 * (curve.time[curve.time.length - 1] - curve.time[0] + halfSpanDays), fit.epoch);
  const bins = medianBins(fold, {
    centerDays: 0,
    halfSpanDays,
    bins: COLUMNS,
    binWidthDays: (4 * halfSpanDays) / COLUMNS,
  });
  const filled = bins.filter(Number.isFinite);
  const [low, high] = [Math.min(0, ...filled), Math.max(0, ...filled)];
  const rowOf = (flux: number): number => Math.round(((high - flux) / (high - low || 1)) * (ROWS - 1));
  const rows = Array.from({ length: ROWS }, (_, row) => {
    const label = row === ROWS - 1 && low < 0 ? `${rounded(low / PPM)} ppm` : row === rowOf(0) ? "0" : "";
    const dots = Array.from(bins, (flux) => (rowOf(flux) === row ? "•" : " ")).join("");
    return `${label.padStart(LABEL_WIDTH)} ${label ? "┤" : "│"}${dots}`.trimEnd();
  });
  const hours = rounded(halfSpanDays * HOURS_PER_DAY, 2);
  const half = (COLUMNS - 1) / 2;
  const axis = `${`-${hours} h`.padEnd(half)}0${`+${hours} h`.padStart(half)}`;
  return [...rows, `${" ".repeat(LABEL_WIDTH + 2)}${axis}`, ""];
}
