import { requireModule } from "../base/package.ts";

export type CsvCell = string | number | boolean | null | undefined;

// A spreadsheet runs text that starts like this, even after spaces or on a cell's first line.
const FORMULA = /^\s*[=+\-@]|^[\t\r]/;

/**
 * Rows as CSV, each ending in a newline; pass the header as the first. NaN and null are blank.
 * Text that a spreadsheet would run as a formula gets a leading apostrophe, so pass numbers as numbers.
 */
export function formatCsv(rows: readonly (readonly CsvCell[])[]): string {
  if (rows.length === 0) return "";
  const papa = requireModule("papaparse") as typeof import("papaparse");
  const cells = rows.map((row) =>
    row.map((cell) => (typeof cell === "number" && !Number.isFinite(cell) ? null : cell)),
  );
  // Other locales split at semicolons or tabs, which would let a formula start in the middle of a cell.
  const quotes = (cell: unknown): boolean => typeof cell === "string" && /[;\t]/.test(cell);
  return `${papa.unparse(cells, { newline: "\n", escapeFormulae: FORMULA, quotes })}\n`;
}
