import type { CommandModule } from "yargs";
import { printNote, printResult } from "../output.ts";

export default {
  command: "watch <folder>",
  describe: "Score files as they land in a folder",
  async builder(yargs) {
    const { withSurveyFlags } = await import("../survey-input.ts");
    return withSurveyFlags(yargs, (await import("../../survey/options.ts")).watchShape)
      .positional("folder", { type: "string", demandOption: true })
      .example("$0 watch incoming --out tonight.jsonl --known toi.csv", "Say what is new, until Ctrl-C");
  },
  async handler(argv) {
    const { surveyOptionsIn } = await import("../survey-input.ts");
    const options = surveyOptionsIn(argv, (await import("../../survey/options.ts")).watchShape);
    const { watch } = await import("../../survey/watch.ts");
    const { stopSignal } = await import("../../survey/stop-signal.ts");
    const { describeRow } = await import("../survey-text.ts");
    const counts = { results: 0, errors: 0 };
    await watch(argv.folder, options, {
      stop: stopSignal(),
      onWatching: () => printNote(`Watching ${argv.folder}. Results go to ${options.out}.`),
      onRow(row) {
        counts["error" in row ? "errors" : "results"]++;
        if (!argv.json) void printResult(argv, row, () => describeRow(row));
      },
    });
    await printResult(argv, counts, () => `Stopped. Results: ${counts.results}. Errors: ${counts.errors}.`);
  },
} satisfies CommandModule<{ json?: boolean }, { json?: boolean; folder: string }>;
