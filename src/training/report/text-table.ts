import { table } from "../../report/blocks.ts";
import type { Markup } from "../../report/html.ts";

/** Draws rows of text under their header row. The first column names the rows. */
export function textTable([header, ...rows]: string[][]): Markup {
  return table(
    rows,
    header.map((heading, column) => ({ heading, cell: (row: string[]) => row[column], isNumber: column > 0 })),
  );
}
