import type { CommandModule } from "yargs";
import { printResult } from "../output.ts";
import { type TrainingArguments, withTrainingOptions } from "../training-options.ts";

interface Arguments extends TrainingArguments {
  preset: string;
  from?: string;
  overwrite?: boolean;
}

export default {
  command: "train <datasets..>",
  describe: "Train a classifier on labelled views",
  builder: (yargs) =>
    withTrainingOptions(yargs)
      .option("preset", { type: "string", default: "standard", describe: "The network and its schedule" })
      .option("overwrite", { type: "boolean", describe: "Replace the model that --out holds" })
      .option("from", { type: "string", describe: "Start from this model's weights: kepler, tess or a folder" }),
  async handler(argv) {
    const { chooseSettings } = await import("../../training/presets.ts");
    const { train } = await import("../../training/train.ts");
    const { withProgress } = await import("../progress.ts");
    const { figureTable } = await import("../../training/tables.ts");
    const { alignColumns } = await import("../columns.ts");
    const settings = chooseSettings(argv.preset, argv.set, argv.epochs);
    const result = await withProgress("Epochs", (onProgress) => train({ ...argv, settings, onProgress }));
    await printResult(argv, result, () =>
      [
        `Wrote ${result.folder}: ${result.parameters.toLocaleString("en-US")} parameters. On the validation rows:`,
        alignColumns(figureTable(result.validation)),
      ].join("\n"),
    );
  },
} satisfies CommandModule<{ json?: boolean }, Arguments>;
