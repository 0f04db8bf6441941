import { firstAtOrAfter } from "../../stats/descriptive.ts";
import { groupBy } from "../../stats/resampling.ts";
import { indices } from "../arrays.ts";
import type { CandidateTable } from "./candidate-table.ts";
import { type CONTEXT_QUANTITIES, type Measurements, READ_QUANTITIES } from "./quantities.ts";

type Context = Partial<Record<(typeof CONTEXT_QUANTITIES)[number], Float64Array>>;

/** These bound the work per row; no real star has so many signals. */
const MOST_SIBLINGS = 32;
const MOST_TWINS = 64;
const HARMONIC_TOLERANCE = 0.005;
const TWIN_TOLERANCE = 1e-4;

const unknown = (rows: number): Float64Array => new Float64Array(rows).fill(Number.NaN);

/** Planets come in systems, with unrelated periods and durations that suit one star. A binary's leftovers share its period. */
function siblingContext({ periodDays, durationHours, snr }: Measurements, stars: readonly (string | null)[]): Context {
  const context = {
    signalsOnStar: unknown(stars.length),
    distinctSiblings: unknown(stars.length),
    harmonicGap: unknown(stars.length),
    nearestPeriodRatio: unknown(stars.length),
    siblingSnrRatio: unknown(stars.length),
    siblingDurationMismatch: unknown(stars.length),
  };
  const apart = (first: number, second: number): number => Math.max(first / second, second / first);
  const pace = (row: number): number => durationHours[row] / Math.cbrt(periodDays[row]);
  const listed = indices(stars.length).filter((row) => stars[row] && periodDays[row] > 0);
  for (const rows of groupBy(listed, (row) => stars[row]).values()) {
    for (const row of rows) {
      const siblings = rows.slice(0, MOST_SIBLINGS).filter((other) => other !== row);
      const ratios = siblings.map((other) => apart(periodDays[row], periodDays[other]));
      const gaps = ratios.map((ratio) => Math.abs(ratio - Math.round(ratio)));
      context.signalsOnStar[row] = rows.length;
      context.distinctSiblings[row] = gaps.filter((gap) => gap > HARMONIC_TOLERANCE).length;
      if (siblings.length === 0) continue;
      context.harmonicGap[row] = Math.min(...gaps);
      context.nearestPeriodRatio[row] = Math.min(...ratios);
      context.siblingDurationMismatch[row] = Math.min(...siblings.map((other) => apart(pace(row), pace(other))));
      if (snr) context.siblingSnrRatio[row] = Math.max(...siblings.map((other) => snr[other])) / Math.max(snr[row], 1);
    }
  }
  return context;
}

/** Stray light and the spacecraft put one ephemeris on many stars. */
function twinContext(
  { periodDays, durationHours, depthPpm, epoch }: Measurements,
  stars: readonly (string | null)[],
): Context {
  if (!epoch) return {};
  const context = { periodTwins: unknown(stars.length), twinDepthRatio: unknown(stars.length) };
  const order = indices(stars.length)
    .filter((row) => periodDays[row] > 0 && Number.isFinite(epoch[row]))
    .sort((a, b) => periodDays[a] - periodDays[b]);
  const periods = order.map((row) => periodDays[row]);
  for (const row of order) {
    let [twins, deepest] = [0, 0];
    for (const multiple of [0.5, 1, 2]) {
      const period = periodDays[row] * multiple;
      const middle = firstAtOrAfter(periods, period);
      const from = Math.max(firstAtOrAfter(periods, period * (1 - TWIN_TOLERANCE)), middle - MOST_TWINS);
      const to = Math.min(firstAtOrAfter(periods, period * (1 + TWIN_TOLERANCE)), middle + MOST_TWINS);
      for (let at = from; at < to; at++) {
        const other = order[at];
        const shorter = Math.min(period, periodDays[row]);
        const cycles = (epoch[other] - epoch[row]) / shorter;
        const offsetHours = 24 * shorter * Math.abs(cycles - Math.round(cycles));
        if (stars[other] === stars[row] || !(offsetHours < durationHours[row] / 2)) continue;
        twins++;
        deepest = Math.max(deepest, depthPpm[other] / depthPpm[row] || 0);
      }
    }
    context.periodTwins[row] = twins;
    context.twinDepthRatio[row] = deepest;
  }
  return context;
}

/** Every quantity that the table has, with those that follow from its rows taken together. */
export function measure(table: CandidateTable): Measurements {
  const present = READ_QUANTITIES.map((quantity) => [quantity, table.values(quantity)]).filter(([, values]) => values);
  const read: Measurements = {
    ...Object.fromEntries(present),
    periodDays: table.required("periodDays"),
    durationHours: table.required("durationHours"),
    depthPpm: table.required("depthPpm"),
  };
  const stars = table.starIds;
  return stars ? { ...read, ...siblingContext(read, stars), ...twinContext(read, stars) } : read;
}
