import { quantiles } from "../../stats/descriptive.ts";

export type Domain = [low: number, high: number];

/** Parts per million for shallow dips, and per cent for deep ones. */
export function fluxUnitFor(size: number): { label: string; scale: number } {
  return size < 0.005 ? { label: "ppm", scale: 1e6 } : { label: "%", scale: 100 };
}

/** A range that holds nearly all of the values and all of `wanted`, with a margin. */
export function domainOf(values: ArrayLike<number>, wanted: number[] = [], leftOut = 0.001): Domain {
  const step = Math.ceil(values.length / 5000);
  const sample = Float64Array.from({ length: Math.ceil(values.length / step) || 0 }, (_, at) => values[at * step]);
  const ends = [...quantiles(sample.filter(Number.isFinite), [leftOut, 1 - leftOut]), ...wanted].filter(
    Number.isFinite,
  );
  const [low, high] = ends.length > 0 ? [Math.min(...ends), Math.max(...ends)] : [0, 0];
  const margin = 0.07 * (high - low) || 1;
  return [low - margin, high + margin];
}

/** Plot's own format would write 1,325 for a date. */
export const plainNumber = (value: number): string => String(Number(value.toPrecision(10))).replace("-", "−");

export interface TimeAxis {
  placeOf(time: number): number;
  /** Where a long gap was cut out. */
  breaks: number[];
  options: { domain: Domain; label: string; ticks?: number[]; tickFormat(place: number): string };
}

/** Days in the file's own system, with the long gaps between seasons cut out. */
export function timeAxisOf(time: Float64Array, offsetDays: number): TimeAxis {
  const origin = offsetDays || (time[0] > 2.4e6 ? 1000 * Math.floor(time[0] / 1000) : 0);
  const gaps = Array.from(time.keys()).filter((point) => time[point] - time[point - 1] > 20);
  const filledDays = gaps.reduce(
    (days, point) => days - time[point] + time[point - 1],
    time[time.length - 1] - time[0],
  );
  const starts = [0, ...gaps.filter((point) => time[point] - time[point - 1] > 0.3 * filledDays)];
  const spaceDays = 0.02 * filledDays;
  let shift = origin;
  const pieces = starts.map((point, at) => {
    if (at > 0) shift += time[point] - time[point - 1] - spaceDays;
    return { from: time[point], shift };
  });
  const placeOf = (when: number): number => when - (pieces.findLast(({ from }) => from <= when) ?? pieces[0]).shift;
  const stepDays = [1, 2, 5, 10, 20, 50, 100, 200].find((days) => days > filledDays / 7) ?? 500;
  const dates = new Map<number, number>();
  let lastPlace = Number.NEGATIVE_INFINITY;
  for (const [at, { from }] of pieces.entries()) {
    const to = time[(starts[at + 1] ?? time.length) - 1];
    for (let date = Math.ceil(from - origin); date + origin <= to; date += stepDays) {
      const place = placeOf(date + origin);
      if (place - lastPlace < 0.7 * stepDays) continue;
      dates.set(place, date);
      lastPlace = place;
    }
  }
  return {
    placeOf,
    breaks: pieces.slice(1).map(({ from }) => placeOf(from) - spaceDays / 2),
    options: {
      domain: [placeOf(time[0]), placeOf(time[time.length - 1])],
      label: origin ? `BJD − ${origin}` : "Time (days)",
      ticks: pieces.length > 1 ? [...dates.keys()] : undefined,
      tickFormat: (place) => plainNumber(dates.get(place) ?? place),
    },
  };
}
