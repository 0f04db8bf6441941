import type { CommandModule } from "yargs";
import { printResult, printWarnings } from "../output.ts";
import type { StarArguments } from "../star-input.ts";

export default {
  command: "score <paths..>",
  describe: "Score one star. With no ephemeris, search it",
  builder: async (yargs) =>
    (await import("../star-input.ts"))
      .withStarArguments(yargs)
      .example("$0 score star.fits", "Search, and score what is found")
      .example("$0 score star.fits --period 3.28879 --epoch 2458327.52 --duration 3.4", "Score a known signal"),
  async handler(argv) {
    const { readStar, scoreOptionsIn } = await import("../star-input.ts");
    const { analyse } = await import("../../pipeline/analyse.ts");
    const options = scoreOptionsIn(argv);
    const analysis = await analyse(await readStar(argv), options);
    printWarnings(analysis.result.warnings);
    await printResult(argv, analysis.result, async () =>
      (await import("../../report/terminal.ts")).describeAnalysis(analysis),
    );
  },
} satisfies CommandModule<{ json?: boolean }, StarArguments>;
