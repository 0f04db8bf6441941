import type { Argv, CommandModule } from "yargs";
import { printNote, printResult, printWarnings } from "../output.ts";
import type { StarArguments } from "../star-input.ts";

interface VetArguments extends StarArguments {
  cleared?: string[];
  report?: string;
}

export default {
  command: "vet <paths..>",
  describe: "Score one star, then test it in depth and give the false-positive probability",
  async builder(yargs) {
    const { withStarArguments } = await import("../star-input.ts");
    const { flagsFor } = await import("../flags.ts");
    const { vetFileOptionsShape, vetScienceOptionsShape } = await import("../../pipeline/vet-options.ts");
    return withStarArguments(yargs)
      .options(flagsFor({ ...vetFileOptionsShape, ...vetScienceOptionsShape }, "Vetting:"))
      .array("cleared")
      .option("report", { type: "string", requiresArg: true, group: "Vetting:", describe: "Write an HTML report here" })
      .example(
        "$0 vet star_lc.fits --pixels star_tp.fits --neighbours gaia.csv --report star.html",
        "Vet, with a report",
      )
      .example(
        "$0 vet star_tp.fits --period 25.33709 --epoch 192.9145 --duration 9.7",
        "From pixels alone",
      ) as unknown as Argv<VetArguments>;
  },
  async handler(argv) {
    const { optionsIn } = await import("../flags.ts");
    const { loadStar, scoreOptionsIn } = await import("../star-input.ts");
    const { pixelFilesIn } = await import("../../lightcurve/pixel-files.ts");
    const { vetFileOptionsShape, vetScienceOptionsShape } = await import("../../pipeline/vet-options.ts");
    const { vetStar } = await import("../../pipeline/vet.ts");
    const { refuseToOverwrite, writeWhole } = await import("../../formats/write.ts");
    const own = optionsIn(
      { ...argv, cleared: argv.cleared?.join(",") },
      { ...vetFileOptionsShape, ...vetScienceOptionsShape },
    );
    const options = { ...scoreOptionsIn(argv), ...own };
    const { curve, fetched } = await loadStar(argv, {
      pixels: !own.pixels,
      neighbours: own.neighbours ? undefined : "gaia",
    });
    const pixels = own.pixels ?? fetched?.pixels ?? (curve.pixels ? [] : pixelFilesIn(argv.paths));
    const neighbours = own.neighbours ?? fetched?.neighbours ?? undefined;
    const tables = [neighbours, own.contrast, options.candidates, options.stars].filter(
      (path) => typeof path === "string",
    );
    refuseToOverwrite(argv.report, [...curve.sources.map(({ name }) => name), ...argv.paths, ...pixels, ...tables]);
    if (argv.report) (await import("../../report/page.ts")).checkReportPath(argv.report);
    const analysis = await vetStar(curve, { ...options, pixels, neighbours });
    printWarnings(analysis.result.warnings);
    await printResult(argv, analysis.result, async () =>
      (await import("../../report/vet/text.ts")).describeVetAnalysis(analysis),
    );
    if (argv.report === undefined) return;
    writeWhole(argv.report, (await import("../../report/vet/report.ts")).renderReport(analysis));
    printNote(`Wrote ${argv.report}.`);
  },
} satisfies CommandModule<{ json?: boolean }, VetArguments>;
