import { median } from "../stats/descriptive.ts";
import type { Part } from "./part.ts";

const LONGEST_SEAM_DAYS = 0.5;
const LONGEST_TRANSIT_DAYS = 1;
const DEEPEST_USUAL_TRANSIT = 0.05;
const EDGE_POINTS = 5;

/**
 * Puts files that are pieces of one unbroken series back on one scale, in place. Each was divided by its own median,
 * which would leave a step at every cut, and flatten a piece that is mostly transit. `parts` are in order of time.
 */
export function rejoinPieces(parts: Part[]): void {
  let first = 0;
  for (let next = 1; next <= parts.length; next++) {
    if (next < parts.length && continues(parts[next - 1], parts[next])) continue;
    if (next - first > 1) shareScale(parts.slice(first, next));
    first = next;
  }
}

function continues(earlier: Part, later: Part): boolean {
  const [a, b] = [earlier.source, later.source];
  const isSameSeries = a.sector === b.sector && a.product === b.product && a.fluxColumn === b.fluxColumn;
  if (!isSameSeries || b.startTime - a.endTime > LONGEST_SEAM_DAYS || !(earlier.level > 0 && later.level > 0))
    return false;
  // A cut at a sharp ingress looks like a change of scale. Where a piece could be all transit, the transit wins.
  const isShort = [a, b].some(({ startTime, endTime }) => endTime - startTime < LONGEST_TRANSIT_DAYS);
  if (isShort && Math.abs(later.level / earlier.level - 1) < DEEPEST_USUAL_TRANSIT) return true;
  const before = earlier.points.flux.subarray(-EDGE_POINTS);
  const after = later.points.flux.subarray(0, EDGE_POINTS);
  const recent = earlier.points.flux.subarray(-10 * EDGE_POINTS);
  const noise = median(recent.subarray(1).map((value, at) => Math.abs(value - recent[at]))) || 0;
  const stepApart = Math.abs(median(after) - median(before));
  const stepJoined = Math.abs((median(after) * later.level) / earlier.level - median(before));
  return stepJoined <= stepApart + 5 * noise;
}

function shareScale(pieces: Part[]): void {
  const levelled = pieces.flatMap(({ points, level }) => Array.from(points.flux, (value) => value * level));
  const shared = median(levelled);
  for (const { source } of pieces.slice(1)) source.continuesPrevious = true;
  for (const { points, level } of pieces) {
    for (const values of [points.flux, points.fluxErr, points.background, points.uncorrectedFlux]) {
      for (let at = 0; values && at < values.length; at++) values[at] *= level / shared;
    }
  }
}
