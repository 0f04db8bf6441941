import { counted } from "../base/text.ts";
import type { Table } from "../formats/columns.ts";

/**
 * A column's numbers, with other text read by `convert`.
 * A footer or a few stray words cost their rows, with a warning; more than a few are an error.
 */
export function mostlyNumbers(
  table: Table,
  column: number,
  warnings: string[],
  convert?: (text: string) => number,
): Float64Array {
  const allowed = Math.min(3 + table.rowCount / 100, table.rowCount / 4);
  let first: { row: number; text: string } | undefined;
  let count = 0;
  const values = table.numbersAt(column, (row, text) => {
    const converted = convert?.(text) ?? Number.NaN;
    if (!Number.isNaN(converted)) return converted;
    first ??= { row, text };
    if (++count > allowed) throw table.badCellError(column, first.row, first.text);
    return Number.NaN;
  });
  if (first)
    warnings.push(`${table.badCellError(column, first.row, first.text).message} ${counted(count, "row")} left out.`);
  return values;
}
