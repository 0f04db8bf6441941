import type { CommandModule } from "yargs";
import { writeWhole } from "../../formats/write.ts";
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
  command: "report <table>",
  describe: "Write the whole study of a table as one HTML file",
  builder: (yargs) =>
    withTableArguments(yargs)
      .options({
        out: { type: "string", requiresArg: true, default: "catalog-report.html", describe: "The file to write" },
        features: { choices: ["paper", "full"], describe: "For the model that it trains [full]" },
        model: { ...MODEL_OPTION, describe: "Use this model (a folder, or kepler, tce or tess) and train none" },
        seed: SEED_OPTION,
      })
      .example("$0 catalog report tce.csv --labels koi.csv --out kepler.html", ""),
  async handler(argv) {
    const { studyCandidates } = await import("../../catalog/study.ts");
    const { catalogPage } = await import("../../report/catalog/page.ts");
    const { withProgress } = await import("../progress.ts");
    const table = await readTableArguments(argv, argv.out);
    (await import("../../report/page.ts")).checkReportPath(argv.out);
    const model = await modelNamed(argv.model);
    const study = await withProgress("Boosting", async (onProgress) =>
      studyCandidates(table, argv, { model, onProgress }),
    );
    writeWhole(argv.out, catalogPage(study));
    printWarnings(study.warnings);
    await printResult(argv, { report: argv.out, warnings: study.warnings }, () => `Wrote ${argv.out}.`);
  },
} satisfies CommandModule<object, TableArguments & { model?: string; out: string }>;
