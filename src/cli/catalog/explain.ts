import type { CommandModule } from "yargs";
import { printResult, printWarnings } from "../output.ts";
import {
  MODEL_OPTION,
  modelNamed,
  readTableArguments,
  SEED_OPTION,
  type TableArguments,
  withTableArguments,
} from "./input.ts";

export default {
  command: "explain <table>",
  describe: "Say why a model judges the table, and single rows, as it does",
  builder: (yargs) =>
    withTableArguments(yargs)
      .options({
        model: MODEL_OPTION,
        target: {
          choices: ["disposition", "surrogate"],
          describe: "Explain the verdicts, or the clusters [disposition]",
        },
        rows: {
          alias: "row",
          type: "string",
          array: true,
          describe: "Names, star ids or row numbers [a typical row of each class]",
        },
        seed: SEED_OPTION,
      })
      .example("$0 catalog explain koi.csv --rows K00752.01", ""),
  async handler(argv) {
    const { explainCandidates } = await import("../../catalog/explain/explain.ts");
    const { explanation } = explainCandidates(await readTableArguments(argv), argv, await modelNamed(argv.model));
    printWarnings(explanation.warnings);
    await printResult(argv, explanation, async () => (await import("./text.ts")).describeExplanation(explanation));
  },
} satisfies CommandModule<object, TableArguments & { model?: string }>;
