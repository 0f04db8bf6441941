import type { CommandModule } from "yargs";
import { printResult } from "../output.ts";

interface Arguments {
  json?: boolean;
  dataset: string;
  model?: string;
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
      .option("split", { choices: ["train", "val", "test"] as const, default: "test" as const }),
  async handler(argv) {
    const { evaluate } = await import("../../training/evaluate.ts");
    const { describeFigures } = await import("../figures-text.ts");
    const { evaluation } = await evaluate(argv);
    const { model, dataset, split, rows, intervals } = evaluation;
    await printResult(argv, evaluation, () =>
      [
        `${model} on the ${rows} ${split} rows of ${dataset}, with 95% bootstrap intervals:`,
        describeFigures(evaluation, intervals),
      ].join("\n"),
    );
  },
} satisfies CommandModule<{ json?: boolean }, Arguments>;
