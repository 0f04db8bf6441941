import { Matrix, solve } from "ml-matrix";
import { type Ephemeris, withoutWindows } from "../../signal/curve.ts";
import { maskOf } from "../../signal/detrend.ts";
import { type Transit, transitFlux } from "../../signal/transit.ts";
import { dot, firstAtOrAfter, mean, median, sum } from "../../stats/descriptive.ts";
import type { Stamp } from "./stamp.ts";

/** The light that each of a stamp's cells loses in transit. */
export interface Difference {
  stamp: Stamp;
  image: Float64Array;
  /**
   * The same measurement made where there is no transit, each scaled to the noise of `image`. They carry the pointing
   * jitter and the stars' own changes, which tie pixels together and which no error column knows of.
   */
  blanks: Float64Array[];
}

interface Event {
  image: Float64Array;
  /** What the same measurement makes of the pointing's drift, in columns and rows. */
  drift: number[];
  weight: number;
}

const MOST_BLANKS = 160;
const LEAST_BLANKS = 8;
const LEAST_BLANKS_FOR_DRIFT = 25;

/** `centers` are the transits' times, and `excluded` the stretches to ignore. Null where too few frames fall there. */
export function differenceOf(
  stamp: Stamp,
  transit: Transit,
  centers: number[],
  excluded: Ephemeris[],
): Difference | null {
  const { time } = stamp;
  if (time.length === 0) return null;
  const ones = new Float32Array(time.length).fill(1);
  const usable = withoutWindows({ time, flux: ones, weight: ones }, excluded);
  const events = centers.flatMap((center) => eventAt(stamp, usable.weight, transit, center) ?? []);
  if (events.length === 0) return null;

  const transits = centers.map((epoch) => maskOf({ ...transit, periodDays: null, epoch }));
  const outside = withoutWindows(usable, transits).weight;
  const spanDays = time[time.length - 1] - time[0];
  const count = Math.min(MOST_BLANKS, Math.floor(spanDays / transit.durationDays));
  const places = Array.from({ length: count }, (_, at) => time[Math.floor(((at + 0.5) * time.length) / count)]);
  const blanks = places.flatMap((center) => eventAt(stamp, outside, transit, center) ?? []);
  if (blanks.length < LEAST_BLANKS) return null;

  const steadied = steadier(blanks);
  const kept = withoutOutliers(events.map(steadied));
  const weight = sum(kept.map((event) => event.weight));
  const image = kept[0].image.map((_, cell) => sum(kept.map((event) => event.weight * event.image[cell])) / weight);
  const scaled = (blank: Event): Float64Array => blank.image.map((value) => value * Math.sqrt(blank.weight / weight));
  return { stamp, image, blanks: blanks.map(steadied).map(scaled) };
}

/** Learns from the blanks how each cell answers to the pointing, and gives what takes that out of an event. */
function steadier(blanks: Event[]): (event: Event) => Event {
  const known = blanks.filter(({ drift }) => Number.isFinite(drift[0] + drift[1]) && drift[0] !== 0);
  if (known.length < LEAST_BLANKS_FOR_DRIFT) return (event) => event;
  const weighted = (part: (blank: Event) => ArrayLike<number>): Matrix =>
    new Matrix(known.map((blank) => Array.from(part(blank), (value) => value * Math.sqrt(blank.weight))));
  const [perColumn, perRow] = solve(
    weighted(({ drift }) => drift),
    weighted(({ image }) => image),
    true,
  ).to2DArray();
  return (event) => {
    const [columns, rows] = event.drift.map((shift) => shift || 0);
    return {
      ...event,
      image: event.image.map((value, cell) => value - columns * perColumn[cell] - rows * perRow[cell]),
    };
  };
}

/** Each cell's dip at one time, fitted with the transit's shape on a straight baseline. */
function eventAt(stamp: Stamp, usable: Float32Array, transit: Transit, center: number): Event | null {
  const { file, cells, frames, time } = stamp;
  const { durationDays, periodDays } = transit;
  const reachDays = Math.min(1.3 * durationDays + 2 * file.cadenceDays, (periodDays ?? Infinity) / 2);
  const [from, to] = [firstAtOrAfter(time, center - reachDays), firstAtOrAfter(time, center + reachDays)];
  const points = Array.from({ length: to - from }, (_, at) => from + at).filter((point) => usable[point] > 0);
  const days = points.map((point) => time[point] - center);
  const isInside = (offset: number): boolean => Math.abs(offset) < durationDays / 2 + file.cadenceDays / 4;
  if (!(days[0] < -durationDays / 2 && days[days.length - 1] > durationDays / 2 && days.some(isInside))) return null;

  const model = transitFlux(time.subarray(from, to), { ...transit, periodDays: null, epoch: center, depth: 1 });
  const dips = points.map((point) => 1 - model[point - from]);
  const [meanDays, meanDip] = [mean(days), mean(dips)];
  const slope = mean(days.map((x, at) => (x - meanDays) * dips[at])) / mean(days.map((x) => (x - meanDays) ** 2));
  const factors = dips.map((dip, at) => dip - meanDip - slope * (days[at] - meanDays));
  const weight = factors.reduce((total, factor) => total + factor ** 2, 0);
  if (!(weight > 0.05)) return null;

  const image = new Float64Array(cells.length);
  const drift = [file.drift?.column, file.drift?.row].map((series) =>
    points.reduce((total, point, at) => total - (factors[at] / weight) * (series?.[frames[point]] ?? 0), 0),
  );
  points.forEach((point, at) => {
    const [start, factor] = [frames[point] * file.width * file.height, factors[at] / weight];
    for (let cell = 0; cell < cells.length; cell++) image[cell] -= factor * file.flux[start + cells[cell].index];
  });
  return { image, drift, weight };
}

/** A cosmic ray or a jolt in one transit would pull the whole image. */
function withoutOutliers(events: Event[]): Event[] {
  if (events.length < 4) return events;
  const usual = events[0].image.map((_, cell) => median(events.map(({ image }) => image[cell])));
  const strays = events.map(
    ({ image, weight }) => weight * mean(image.map((value, cell) => (value - usual[cell]) ** 2)),
  );
  const limit = 9 * median(strays);
  return events.filter((_, at) => strays[at] <= limit);
}

/** A sum over the cells, with the error that the blanks give it. */
export function sumOver({ image, blanks }: Difference, factors: readonly number[]): { value: number; error: number } {
  const error = Math.sqrt(mean(blanks.map((blank) => dot(blank, factors) ** 2)));
  // A scatter taken from few blanks is often too small, as in Student's t.
  return { value: dot(image, factors), error: error * (1 + 3 / blanks.length) };
}
