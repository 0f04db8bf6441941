import { kernel } from "../base/addon.ts";

export interface CellLayout {
  /** A FITS type code (B, I, J, K, E or D), or "n" for this machine's doubles. */
  type: string;
  offset: number;
  stride: number;
  rows: number;
  /** Numbers in a cell. */
  repeat?: number;
  scale?: number;
  zero?: number;
  /** The stored value that reads as NaN. */
  blank?: number;
}

/** Numbers where they lie, for a kernel to decode. */
export interface ColumnView {
  bytes: Uint8Array;
  layout: Float64Array;
}

export function columnView(bytes: Uint8Array, cells: CellLayout): ColumnView {
  const { type, offset, stride, rows, repeat = 1, scale = 1, zero = 0, blank = Number.NaN } = cells;
  return { bytes, layout: Float64Array.of(type.charCodeAt(0), offset, stride, rows, repeat, scale, zero, blank) };
}

export function viewOfNumbers(values: Float64Array): ColumnView {
  const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
  return columnView(bytes, { type: "n", offset: 0, stride: 8, rows: values.length });
}

/** A view whose values are `factor × value + shift`. */
export function rescaled({ bytes, layout }: ColumnView, factor: number, shift: number): ColumnView {
  const changed = layout.slice();
  changed[5] *= factor;
  changed[6] = changed[6] * factor + shift;
  return { bytes, layout: changed };
}

const decodeCells = kernel<
  { column: ColumnView; rows?: Uint32Array; isSingle?: boolean },
  { values: Float64Array | Float32Array }
>("decodeCells");

/** Every number of every cell, or of the listed rows' cells. */
export function decodeDoubles(column: ColumnView, rows?: Uint32Array): Float64Array {
  return decodeCells({ column, rows }).values as Float64Array;
}

export function decodeSingles(column: ColumnView, rows?: Uint32Array): Float32Array {
  return decodeCells({ column, rows, isSingle: true }).values as Float32Array;
}
