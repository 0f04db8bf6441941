import type { CommandModule } from "yargs";
import { printNote, printResult } from "../output.ts";

export default {
  command: "batch [paths..]",
  describe: "Score many stars on all cores, resumably, and rank what is found",
  async builder(yargs) {
    const { withSurveyFlags } = await import("../survey-input.ts");
    return withSurveyFlags(yargs, (await import("../../survey/options.ts")).batchShape)
      .positional("paths", { type: "string", array: true, default: [], describe: "Folders, globs or files" })
      .example("$0 batch sector-14 --out s14.jsonl", "Search every star; run it again to resume")
      .example("$0 batch sector-14 --out s14.jsonl --known toi.csv --new-only", "Rank only what is new");
  },
  async handler(argv) {
    const { surveyOptionsIn } = await import("../survey-input.ts");
    const options = surveyOptionsIn(argv, (await import("../../survey/options.ts")).batchShape);
    const { batch } = await import("../../survey/batch.ts");
    const { stopSignal } = await import("../../survey/stop-signal.ts");
    const { withProgress } = await import("../progress.ts");
    const summary = await batch(argv.paths, options, { stop: stopSignal(), stage: withProgress, note: printNote });
    await printResult(argv, summary, async () => (await import("../survey-text.ts")).describeBatch(summary));
    if (summary.errors.length === 0) return;
    printNote(`exovet-fast: some files gave errors (${summary.errors.length}). Each has a row in ${options.out}.`);
    process.exitCode = 1;
  },
} satisfies CommandModule<{ json?: boolean }, { json?: boolean; paths: string[] }>;
