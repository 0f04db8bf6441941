import { rounded } from "../base/text.ts";
import type { Comparison } from "./compare.ts";
import type { Evaluation } from "./evaluate.ts";
import { FIGURE_NAMES, type Figures, type Task } from "./figures.ts";

const SHOWN = ["accuracy", "precision", "recall", "f1", "rocAuc", "averagePrecision"] as const;

const signed = (value: number): string => `${value < 0 ? "" : "+"}${value.toFixed(4)}`;

/** Tables here are rows of text under a header row, for the terminal and for pages alike. */
export function figureTable(figures: Record<Task, Figures>, intervals?: Evaluation["intervals"]): string[][] {
  const cell = (task: Task, name: keyof Figures): string => {
    const interval = intervals?.[task][name]?.map((end) => end.toFixed(3)).join(" to ");
    return `${figures[task][name]?.toFixed(3) ?? "undefined"}${interval ? ` (${interval})` : ""}`;
  };
  const names = Object.keys(FIGURE_NAMES) as (keyof Figures)[];
  return [
    ["", "planet", "triage"],
    ...names.map((name) => [FIGURE_NAMES[name], cell("planet", name), cell("triage", name)]),
  ];
}

/** Each variant's mean and standard deviation over its runs. */
export function variantTable({ variants }: Comparison): string[][] {
  const rows = variants.map(({ name, parameters, summary }) => [
    name,
    parameters.toLocaleString("en-US"),
    ...SHOWN.map((figure) => {
      const spread = summary[figure]?.standardDeviation?.toFixed(3);
      return `${summary[figure]?.mean.toFixed(3) ?? "undefined"}${spread ? ` ± ${spread}` : ""}`;
    }),
  ]);
  return [["variant", "parameters", ...SHOWN.map((figure) => FIGURE_NAMES[figure])], ...rows];
}

export function differenceTable({ differences }: Comparison): string[][] {
  const rows = differences.map((row) => [
    row.against,
    FIGURE_NAMES[row.figure],
    `${signed(row.meanDifference)} (${row.interval.map(signed).join(" to ")})`,
    rounded(row.shapiroWilk.pValue, 2),
    `${row.test === "t" ? `t(${row.pairs - 1})` : "W"} = ${rounded(row.statistic)}`,
    ...[row.pValue, row.bonferroniPValue, row.benjaminiHochbergPValue, row.cohensD].map((value) => rounded(value, 2)),
  ]);
  const header = ["figure", "difference (95%)", "Shapiro-Wilk p", "test", "p", "Bonferroni", "B-H", "Cohen's d"];
  return [["the first variant less", ...header], ...rows];
}
