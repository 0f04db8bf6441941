import type { CommandModule } from "yargs";
import { describeDropped } from "../../catalog/tables/screening.ts";
import { printNote, printResult, printWarnings } from "../output.ts";
import { readTableArguments, SEED_OPTION, type TableArguments, withTableArguments } from "./input.ts";

interface TrainArguments extends TableArguments {
  clustering?: string;
  out?: string;
}

export default {
  command: "train <table>",
  describe: "Train boosted trees on the table's labels, and a surrogate of its clusters",
  builder: (yargs) =>
    withTableArguments(yargs)
      .options({
        features: { choices: ["paper", "full"], describe: "The published seven, or all that the tables allow [full]" },
        target: { choices: ["disposition", "surrogate"], describe: "surrogate needs no labels [disposition]" },
        folds: { type: "number", requiresArg: true, describe: "Cross-validate by star [hold out a fifth once]" },
        "settled-only": { type: "boolean", describe: "Leave open candidates out, and learn planet or not" },
        k: { type: "number", requiresArg: true, describe: "Clusters [3]" },
        clustering: { type: "string", requiresArg: true, conflicts: "k", describe: "Use a saved clustering" },
        seed: SEED_OPTION,
        out: { type: "string", requiresArg: true, describe: "The folder to write the model to" },
      })
      .example("$0 catalog train tce.csv --labels koi.csv --features full --out my-model", ""),
  async handler(argv) {
    const { readClustering } = await import("../../catalog/cluster/clustering.ts");
    const { checkModelFolder, saveCatalogModel } = await import("../../catalog/model/model.ts");
    const { trainCatalogModel } = await import("../../catalog/model/train.ts");
    const { withProgress } = await import("../progress.ts");
    const table = await readTableArguments(argv, argv.out);
    if (argv.out) checkModelFolder(argv.out);
    const clustering = argv.clustering ? readClustering(argv.clustering) : undefined;
    const { model, summary } = await withProgress("Boosting", async (onProgress) =>
      trainCatalogModel(table, argv, { clustering, onProgress }),
    );
    if (argv.out) saveCatalogModel(model, argv.out);
    printWarnings([...summary.warnings, ...summary.rows.dropped.map((dropped) => describeDropped(dropped))]);
    await printResult(argv, summary, async () => (await import("./text.ts")).describeTraining(summary));
    printNote(argv.out ? `Wrote the model to ${argv.out}.` : "The model was not kept: give --out DIR to keep it.");
  },
} satisfies CommandModule<object, TrainArguments>;
