import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { csvOf, population } from "../../tests/catalog/population.ts";
import { temporaryFolder } from "./stars.ts";

const ROWS_A_PART = 50_000;

/** The path of a simulated table of candidates. */
export function catalogueOf(rows: number): string {
  const path = join(temporaryFolder(), "catalogue.csv");
  for (let part = 0; part * ROWS_A_PART < rows; part++) {
    const count = Math.min(ROWS_A_PART, rows - part * ROWS_A_PART);
    const signals = population(count, part).map((signal) => ({ ...signal, star: signal.star + 25_000 * part }));
    // Catalogues keep about six digits.
    appendFileSync(path, csvOf(signals).replace(/(\.\d{4})\d+/g, "$1"));
  }
  return path;
}
