import { requireModule } from "../base/package.ts";
import { printable } from "../base/text.ts";

export type CsvCell = string | number | boolean | null | undefined;

// A spreadsheet runs text that starts like this, even after spaces or on a cell's first line.
const FORMULA = /^\s*[=+\-@]|^[\t\r]/;

function tidied(cell: CsvCell): CsvCell {
  if (typeof cell === "number") return Number.isFinite(cell) ? cell : null;
  // A table gets printed too, and control characters could then drive the terminal.
  return typeof cell === "string" && /(?![\t\r\n])\p{Cc}/u.test(cell) ? printable(cell) : cell;
}

/**
 * Rows as CSV, each ending in a newline; pass the header as the first. NaN and null are blank.
 * Text that a spreadsheet would run as a formula gets a leading apostrophe, so pass numbers as numbers.
 */
export function formatCsv(rows: readonly (readonly CsvCell[])[]): string {
  if (rows.length === 0) return "";
  const papa = requireModule("papaparse") as typeof import("papaparse");
  const cells = rows.map((row) => row.map(tidied));
  // Other locales split at semicolons or tabs, which would let a formula start in the middle of a cell.
  const quotes = (cell: unknown): boolean => typeof cell === "string" && /[;\t]/.test(cell);
  return `${papa.unparse(cells, { newline: "\n", escapeFormulae: FORMULA, quotes })}\n`;
}
