import type { CommandModule } from "yargs";
import { printResult } from "../output.ts";
import { type TrainingArguments, wholeNumber, withTrainingOptions } from "../training-options.ts";

interface Arguments extends TrainingArguments {
  presets: string[];
  grid: string[];
  seeds: number;
  split: "val" | "test";
  folds?: number;
  report?: string;
}

export default {
  command: "compare <datasets..>",
  describe: "Train presets on paired seeds or folds, and test their differences",
  builder: (yargs) =>
    withTrainingOptions(yargs)
      .option("presets", {
        type: "string",
        array: true,
        default: ["paper", "paper-no-attention", "paper-cnn"],
        describe: "The first is tested against each of the others",
      })
      .option("grid", {
        type: "string",
        array: true,
        default: [],
        describe: "Settings to search, as in learningRate=1e-4/1e-3",
      })
      .option("seeds", {
        type: "number",
        default: 6,
        coerce: wholeNumber("seeds", 1, 1000),
        describe: "How many seeds, counting up from --seed",
      })
      .option("folds", {
        type: "number",
        coerce: wholeNumber("folds", 3, 100),
        describe: "Cross-validate on the train and val stars, in this many folds",
      })
      .option("report", { type: "string", describe: "Also write an HTML report to this file" })
      .option("split", {
        choices: ["val", "test"] as const,
        default: "val" as const,
        describe: "The rows to score, without --folds",
      }),
  async handler(argv) {
    if (argv.report) (await import("../../report/page.ts")).checkReportPath(argv.report);
    const { compare } = await import("../../training/compare.ts");
    const { listVariants } = await import("../../training/variants.ts");
    const { differenceTable, variantTable } = await import("../../training/tables.ts");
    const { alignColumns } = await import("../columns.ts");
    const { withProgress } = await import("../progress.ts");
    const variants = listVariants(argv);
    const comparison = await withProgress("Runs", (onProgress) => compare({ ...argv, variants, onProgress }));
    if (argv.report)
      (await import("../../training/report/comparison.ts")).writeComparisonReport(argv.report, comparison);
    await printResult(argv, comparison, () =>
      [
        `Planets against the rest, on ${comparison.scoredOn}. The best F1 is that of ${comparison.best}.`,
        alignColumns(variantTable(comparison)),
        comparison.differences.length > 0
          ? alignColumns(differenceTable(comparison))
          : "No test of significance: one needs two variants that differ over three or more runs.",
      ].join("\n\n"),
    );
  },
} satisfies CommandModule<{ json?: boolean }, Arguments>;
