import { Random } from "../base/random.ts";

export function indices(count: number): number[] {
  const all = new Array<number>(count);
  for (let at = 0; at < count; at++) all[at] = at;
  return all;
}

/** At most `most` of the numbers below `count`, drawn without replacement, in order. */
export function sampleIndices(count: number, most: number, seed: number): number[] {
  const random = new Random(seed);
  const drawn: number[] = [];
  for (let at = 0; at < count; at++) if (random.uniform() * (count - at) < most - drawn.length) drawn.push(at);
  return drawn;
}

export function sampleOf(items: readonly number[], most: number, seed: number): number[] {
  return sampleIndices(items.length, most, seed).map((at) => items[at]);
}

/** Some rows of a column, or of a matrix stored as [columns][rows]. */
export function takeRows<Values extends Float64Array | Float32Array>(
  values: Values,
  rows: readonly number[],
  columns = 1,
): Values {
  const taken = new (values.constructor as new (length: number) => Values)(rows.length * columns);
  for (let column = 0; column < columns; column++) {
    const [from, to] = [(column * values.length) / columns, column * rows.length];
    for (let at = 0; at < rows.length; at++) taken[to + at] = values[from + rows[at]];
  }
  return taken;
}

/** One row of a matrix stored as [columns][rows]. */
export function rowOf(matrix: ArrayLike<number>, row: number, columns: number): number[] {
  const values: number[] = [];
  for (let at = row; at < matrix.length; at += matrix.length / columns) values.push(matrix[at]);
  return values;
}

/** A view of one column of a matrix stored as [columns][rows]. */
export function columnOf<Values extends Float64Array | Float32Array>(
  matrix: Values,
  column: number,
  rows: number,
): Values {
  return matrix.subarray(column * rows, (column + 1) * rows) as Values;
}

export function orNull(value: number | undefined): number | null {
  return Number.isFinite(value) ? (value as number) : null;
}
