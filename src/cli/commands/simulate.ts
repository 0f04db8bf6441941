import { existsSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { CommandModule } from "yargs";
import { ExovetError } from "../../base/errors.ts";
import { counted, rounded } from "../../base/text.ts";
import { printResult } from "../output.ts";

interface Arguments {
  json?: boolean;
  out: string;
  into?: string[];
  overwrite?: boolean;
}

export default {
  command: "simulate",
  describe: "Simulate a light curve, or inject a signal into a real one",
  async builder(yargs) {
    const { flagsFor } = await import("../flags.ts");
    const { simulationShape } = await import("../../signal/simulate/options.ts");
    yargs.options(flagsFor(simulationShape, "Scenario:"));
    return yargs
      .option("out", { type: "string", demandOption: true, describe: "The CSV to write; the truth goes beside it" })
      .option("into", { type: "string", array: true, describe: "One star's files, to add the signal and activity to" })
      .option("overwrite", { type: "boolean", describe: "Replace the files if they exist" });
  },
  async handler(argv) {
    const { simulateFromOptions, simulationShape } = await import("../../signal/simulate/options.ts");
    const { curveAsCsv } = await import("../../signal/simulate/write.ts");
    const options = (await import("../flags.ts")).optionsIn(argv, simulationShape);
    if (/\.(?:parquet|fits?)(?:\.gz)?$/i.test(argv.out))
      throw new ExovetError("usage", "The output is CSV, so name it NAME.csv or NAME.csv.gz.");
    const truthPath = `${argv.out.replace(/(?:\.csv)?(?:\.gz)?$/i, "")}.truth.json`;
    const taken = argv.overwrite ? undefined : [argv.out, truthPath].find(existsSync);
    if (taken) throw new ExovetError("input", `${taken} exists. Choose another name, or add --overwrite.`);

    const into = argv.into && (await (await import("../../lightcurve/read.ts")).readLightCurve(argv.into));
    const { curve, truth } = simulateFromOptions(options, into);
    const csv = curveAsCsv(curve);
    const record = { formatVersion: 1, points: curve.time.length, signals: truth, star: curve.star, options };
    writeFileSync(argv.out, /\.gz$/i.test(argv.out) ? gzipSync(csv) : csv);
    writeFileSync(truthPath, `${JSON.stringify(record, null, 2)}\n`);
    await printResult(argv, record, () =>
      [
        `Wrote ${counted(record.points, "point")} to ${argv.out}, and the truth to ${truthPath}.`,
        ...truth.map(
          ({ kind, periodDays, depthPpm, snr }) =>
            `A ${kind}: ${periodDays} d, ${rounded(depthPpm)} ppm, SNR ${rounded(snr)}.`,
        ),
      ].join("\n"),
    );
  },
} satisfies CommandModule<{ json?: boolean }, Arguments>;
