import type { Interval } from "../stats/resampling.ts";
import { FIGURE_NAMES, type Figures, type Task } from "../training/figures.ts";

type Intervals = Record<Task, Record<keyof Figures, Interval | null>>;

export function alignColumns(rows: string[][]): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

export function describeFigures(figures: Record<Task, Figures>, intervals?: Intervals): string {
  const cell = (task: Task, name: keyof Figures): string => {
    const interval = intervals?.[task][name]?.map((end) => end.toFixed(3)).join(" to ");
    return `${figures[task][name]?.toFixed(3) ?? "undefined"}${interval ? ` (${interval})` : ""}`;
  };
  const names = Object.keys(FIGURE_NAMES) as (keyof Figures)[];
  return alignColumns([
    ["", "planet", "triage"],
    ...names.map((name) => [FIGURE_NAMES[name], cell("planet", name), cell("triage", name)]),
  ]);
}
