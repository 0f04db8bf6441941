import { ExovetError } from "./errors.ts";

/** The most that a reader accepts. Each is well above real use; docs/formats.md lists them. */
export const LIMITS = {
  fileBytes: { most: 2_000_000_000, of: "bytes in a file" },
  decompressedBytes: { most: 1_000_000_000, of: "bytes after decompression" },
  compression: { most: 100, of: "times its gzipped size, once over 64 MB" },
  rows: { most: 20_000_000, of: "rows in a table" },
  columns: { most: 10_000, of: "columns in a table" },
  cells: { most: 200_000_000, of: "cells in a table" },
  parquetCells: { most: 60_000_000, of: "cells in a Parquet file" },
  lineBytes: { most: 1_000_000, of: "bytes in a line of text" },
  headerLines: { most: 36_000, of: "lines in a header" },
  fitsParts: { most: 1_000, of: "parts (HDUs) in a FITS file" },
  filesPerStar: { most: 5_000, of: "files for one star" },
  pointsPerStar: { most: 20_000_000, of: "points for one star" },
} as const;

export type Limit = keyof typeof LIMITS;

export function limitError(limit: Limit, name: string, most: number = LIMITS[limit].most): ExovetError {
  const { of } = LIMITS[limit];
  return new ExovetError("limit", `${name} is past the limit of ${most.toLocaleString("en-US")} ${of}.`);
}

/** Call it before allocating anything of that size. */
export function checkLimit(limit: Limit, amount: number, name: string): void {
  if (amount > LIMITS[limit].most) throw limitError(limit, name);
}
