import { kernel } from "../base/addon.ts";

// See native/core/read/text.h. `newline` and `delimiter` are bytes.

export const countLines = kernel<{ bytes: Uint8Array; newline: number }, { lines: number; longest: number }>(
  "countLines",
);

export const cutPlainLines = kernel<
  {
    bytes: Uint8Array;
    start: number;
    width: number;
    delimiter: number;
    newline: number;
    header: Uint8Array;
    bounds: Uint32Array;
  },
  { rows: number; end: number }
>("cutPlainLines");

export const parsePlainNumbers = kernel<
  { bytes: Uint8Array; bounds: Uint32Array; width: number; column: number; hasDecimalComma: boolean },
  { values: Float64Array; others: Uint32Array }
>("parsePlainNumbers");
