import type { CommandModule } from "yargs";
import { printResult } from "../output.ts";

interface Arguments {
  json?: boolean;
  dataset: string;
  model?: string;
  report?: string;
  split: "train" | "val" | "test";
}

export default {
  command: "evaluate <dataset>",
  describe: "Measure a classifier on labelled views",
  builder: (yargs) =>
    yargs
      .positional("dataset", { type: "string", demandOption: true, describe: "A folder of labelled views" })
      .option("model", {
        type: "string",
        describe: "kepler, tess or a folder; by default the one that suits the views",
      })
      .option("split", { choices: ["train", "val", "test"] as const, default: "test" as const })
      .option("report", { type: "string", describe: "Also write an HTML report to this file" }),
  async handler(argv) {
    if (argv.report) (await import("../../report/page.ts")).checkReportPath(argv.report);
    const { evaluate } = await import("../../training/evaluate.ts");
    const { figureTable } = await import("../../training/tables.ts");
    const { alignColumns } = await import("../columns.ts");
    const evaluated = await evaluate(argv);
    if (argv.report)
      (await import("../../training/report/evaluation.ts")).writeEvaluationReport(argv.report, evaluated);
    const { evaluation } = evaluated;
    const { model, dataset, split, rows, intervals } = evaluation;
    await printResult(argv, evaluation, () =>
      [
        `${model} on the ${rows} ${split} rows of ${dataset}, with 95% bootstrap intervals:`,
        alignColumns(figureTable(evaluation, intervals)),
      ].join("\n"),
    );
  },
} satisfies CommandModule<{ json?: boolean }, Arguments>;
