import { setFlagsFromString } from "node:v8";
import type { CommandModule } from "yargs";
import { BACKENDS } from "../../base/compute.ts";
import { describeDropped } from "../../catalog/tables/screening.ts";
import { refuseForeignFile, refuseToOverwrite, writeWhole } from "../../formats/write.ts";
import { printResult, printWarnings } from "../output.ts";
import { csvChunks, readTableArguments, SEED_OPTION, type TableArguments, withTableArguments } from "./input.ts";

interface ClusterArguments extends TableArguments {
  clustering?: string;
  out?: string;
  save?: string;
}

export default {
  command: "cluster <table>",
  describe: "Find the table's regimes by fuzzy C-means, and judge them",
  builder: (yargs) =>
    withTableArguments(yargs)
      .options({
        k: { type: "number", array: true, describe: "Numbers of clusters to try [2 to 6; fewer under 60 rows]" },
        m: { type: "number", requiresArg: true, describe: "Fuzziness [2]" },
        features: {
          type: "string",
          array: true,
          describe: "Quantities or columns; log:NAME takes a logarithm [period duration depth snr]",
        },
        restarts: { type: "number", requiresArg: true, describe: "Seeded starts, of which the best is kept [8]" },
        start: {
          choices: ["random", "spread"],
          describe: "spread (k-means++) also finds small outlying groups [random]",
        },
        bootstrap: { type: "number", requiresArg: true, describe: "Resamples for the stability; 0 for none [10]" },
        backend: { choices: BACKENDS, describe: "Where fuzzy C-means runs [auto]" },
        seed: SEED_OPTION,
        out: { type: "string", requiresArg: true, describe: "Write each row's memberships as CSV" },
        save: { type: "string", requiresArg: true, describe: "Write the clustering as JSON" },
        clustering: {
          type: "string",
          requiresArg: true,
          conflicts: ["k", "m", "features", "restarts", "start", "bootstrap"],
          describe: "Place the rows in a saved clustering",
        },
      })
      .example("$0 catalog cluster tce.csv --k 3 --out memberships.csv --save regimes.json", "")
      .example("$0 catalog cluster new.csv --clustering regimes.json --out memberships.csv", ""),
  async handler(argv) {
    // Else the heap grows to several times what a million rows keep alive.
    setFlagsFromString("--heap-growing-percent=15");
    const { clusterCandidates } = await import("../../catalog/cluster/analyse.ts");
    const { readClustering } = await import("../../catalog/cluster/clustering.ts");
    const { isMembershipHead, membershipRows } = await import("../../catalog/cluster/membership-rows.ts");
    const table = await readTableArguments(argv, argv.out, argv.save);
    refuseToOverwrite(argv.out, [argv.clustering]);
    refuseForeignFile(argv.out, isMembershipHead);
    refuseForeignFile(argv.save, (head) => /^\{\s*"formatVersion": \d+,\s*"fuzziness"/.test(head));
    const analysis = clusterCandidates(table, argv, argv.clustering ? readClustering(argv.clustering) : undefined);
    const { summary, clustering } = analysis;
    if (argv.out) writeWhole(argv.out, csvChunks(membershipRows(table, analysis)));
    if (argv.save) writeWhole(argv.save, `${JSON.stringify(clustering, null, 2)}\n`);
    printWarnings([...summary.warnings, ...summary.rows.dropped.map((dropped) => describeDropped(dropped))]);
    await printResult(argv, summary, async () => (await import("./text.ts")).describeClusters(summary));
  },
} satisfies CommandModule<object, ClusterArguments>;
