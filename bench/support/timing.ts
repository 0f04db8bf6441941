/** The best time of a warm job, as the peers are timed. It runs for about `budgetMs`, and at least three times. */
export async function bestMs(job: () => unknown, budgetMs = 500): Promise<number> {
  const start = performance.now();
  let best = Number.POSITIVE_INFINITY;
  for (let runs = 0; runs < 3 || performance.now() - start < budgetMs; runs++) {
    const before = performance.now();
    await job();
    best = Math.min(best, performance.now() - before);
  }
  return best;
}

export const digits = (value: number, count = 3): number => Number(value.toPrecision(count));

/** Prints rows as a Markdown table, ready for the docs. */
export function printTable(rows: Record<string, unknown>[]): void {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const show = (cell: unknown): string =>
    typeof cell === "number" && !Number.isInteger(cell)
      ? String(Math.abs(cell) < 1000 ? digits(cell) : Math.round(cell))
      : String(cell ?? "");
  const lines = [columns, columns.map(() => "---"), ...rows.map((row) => columns.map((column) => show(row[column])))];
  console.log(`\n${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`);
}
