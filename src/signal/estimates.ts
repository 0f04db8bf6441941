/** One measurement per transit. A weight is 1/variance under white noise, and 0 where nothing was measured. */
export interface Estimates {
  value: Float64Array;
  weight: Float64Array;
}

export interface Combined {
  value: number;
  /** Infinite where there is no measurement. */
  error: number;
  count: number;
  /** Of the measurements about their mean, with red noise allowed for. */
  chiSquare: number;
}

export type Keep = (index: number) => boolean;

/** The weighted mean of the kept measurements. `redNoise` widens each one's error. */
export function combine({ value, weight }: Estimates, redNoise: number, keep?: Keep): Combined {
  let total = 0;
  let sum = 0;
  let squares = 0;
  let count = 0;
  for (let index = 0; index < value.length; index++) {
    if (weight[index] === 0 || (keep && !keep(index))) continue;
    total += weight[index];
    sum += weight[index] * value[index];
    squares += weight[index] * value[index] ** 2;
    count++;
  }
  if (count === 0) return { value: 0, error: Number.POSITIVE_INFINITY, count, chiSquare: 0 };
  const chiSquare = Math.max(0, squares - (sum * sum) / total) / redNoise ** 2;
  return { value: sum / total, error: redNoise / Math.sqrt(total), count, chiSquare };
}

export function snrOf({ value, error }: { value: number; error: number }): number {
  return value / error;
}

/** How much more the measurements scatter within their groups than their errors allow: 1 or more. */
export function excessScatter(...groups: Combined[]): number {
  let chiSquare = 0;
  let freedom = 0;
  for (const group of groups) {
    chiSquare += group.chiSquare;
    freedom += Math.max(0, group.count - 1);
  }
  // A scatter taken from few measurements is often too small, as in Student's t.
  return freedom === 0 ? 1 : Math.max(1, Math.sqrt(chiSquare / freedom) * (1 + 1 / freedom));
}

/** The weighted mean, with an error that includes the scatter from transit to transit. */
export function combineWithScatter(estimates: Estimates, redNoise: number, keep?: Keep): Combined {
  const combined = combine(estimates, redNoise, keep);
  return { ...combined, error: combined.error * excessScatter(combined) };
}

/** Transit by transit, the first less the second. */
export function difference(first: Estimates, second: Estimates): Estimates {
  const value = new Float64Array(first.value.length);
  const weight = new Float64Array(first.value.length);
  for (let index = 0; index < value.length; index++) {
    value[index] = first.value[index] - second.value[index];
    weight[index] = 1 / (1 / first.weight[index] + 1 / second.weight[index]);
  }
  return { value, weight };
}
