import type { CommandModule } from "yargs";
import { ExovetError } from "../../base/errors.ts";
import { printResult, printWarnings } from "../output.ts";
import { seedOption, wholeNumber } from "../training-options.ts";

interface Arguments {
  json?: boolean;
  folder?: string;
  labels?: string;
  stars?: string;
  simulate?: number;
  mission: "kepler" | "tess";
  out: string;
  seed: number;
}

async function chooseSources({ folder, labels, stars, simulate, mission, seed }: Arguments) {
  const { labelledSources, simulatedSources } = await import("../../training/star-sources.ts");
  if (simulate)
    return {
      sources: simulatedSources(mission, simulate, seed),
      warnings: [],
      origin: `${simulate} simulated ${mission} stars`,
    };
  if (folder && labels)
    return { ...(await labelledSources(folder, labels, stars)), origin: `${folder}, labelled by ${labels}` };
  throw new ExovetError("usage", "Give a folder of light curves with --labels TABLE, or --simulate COUNT.");
}

export default {
  command: "dataset [folder]",
  describe: "Make labelled views for training, from light curves or from the simulator",
  builder: (yargs) =>
    yargs
      .positional("folder", { type: "string", describe: "A folder of light curves" })
      .option("labels", {
        type: "string",
        describe: "A table of their signals: star id, period, epoch, duration, label",
      })
      .option("stars", { type: "string", describe: "A table of stellar parameters, which overrides the headers" })
      .option("simulate", {
        type: "number",
        coerce: wholeNumber("simulate", 1, 200_000),
        conflicts: ["folder", "labels", "stars"],
        describe: "Simulate this many stars",
      })
      .option("mission", {
        choices: ["kepler", "tess"] as const,
        default: "tess" as const,
        describe: "Whose views to make, and whose stars to simulate",
      })
      .option("out", { type: "string", demandOption: true, describe: "A new folder to write" })
      .option("seed", seedOption),
  async handler(argv) {
    const { BINNINGS, LABELS } = await import("../../training/dataset.ts");
    const { makeDataset } = await import("../../training/make-dataset.ts");
    const { alignColumns } = await import("../columns.ts");
    const { withProgress } = await import("../progress.ts");
    const { sources, warnings, origin } = await chooseSources(argv);
    const options = { out: argv.out, seed: argv.seed, binning: BINNINGS[argv.mission], origin };
    const made = await withProgress("Stars", (onProgress) => makeDataset(sources, { ...options, onProgress }));
    const summary = { ...made, warnings: [...warnings, ...made.warnings] };
    printWarnings(summary.warnings);
    await printResult(argv, summary, () => {
      const counts = Object.entries(summary.counts).map(([split, row]) => [split, ...Object.values(row).map(String)]);
      return `Wrote ${summary.rows} signals of ${summary.stars} stars to ${summary.folder}.\n${alignColumns([["", ...LABELS], ...counts])}`;
    });
  },
} satisfies CommandModule<{ json?: boolean }, Arguments>;
