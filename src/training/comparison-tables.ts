import { rounded } from "../base/text.ts";
import type { Comparison } from "./compare.ts";
import { FIGURE_NAMES } from "./figures.ts";

const SHOWN = ["accuracy", "precision", "recall", "f1", "rocAuc", "averagePrecision"] as const;

const signed = (value: number): string => `${value < 0 ? "" : "+"}${value.toFixed(4)}`;

/** Each variant's mean and standard deviation over its runs, under a header row. */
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

export function differenceTable({ variants, differences }: Comparison): string[][] {
  const rows = differences.map((row) => [
    row.against,
    FIGURE_NAMES[row.figure],
    `${signed(row.meanDifference)} (${row.interval.map(signed).join(" to ")})`,
    rounded(row.shapiroWilk.pValue, 2),
    `${row.test === "t" ? `t(${row.pairs - 1})` : "W"} = ${rounded(row.statistic)}`,
    ...[row.pValue, row.bonferroniPValue, row.benjaminiHochbergPValue, row.cohensD].map((value) => rounded(value, 2)),
  ]);
  const header = [
    "figure",
    "difference (95%)",
    "Shapiro-Wilk p",
    "test",
    "p",
    "Bonferroni",
    "Benjamini-Hochberg",
    "Cohen's d",
  ];
  return [[`${variants[0].name} less`, ...header], ...rows];
}
