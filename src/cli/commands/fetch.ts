import type { Argv, CommandModule } from "yargs";
import { ARCHIVE_TABLES, type ArchiveTable, NEIGHBOUR_CATALOGUES } from "../../archive/choices.ts";
import { ExovetError } from "../../base/errors.ts";
import { counted } from "../../base/text.ts";
import { lowerCase, productFlags, wholeNumber } from "../archive-flags.ts";
import { printNote, printResult, printWarnings } from "../output.ts";

const builder = (yargs: Argv<{ json?: boolean }>) =>
  yargs
    .positional("name", {
      type: "string",
      array: true,
      describe: "A star: TIC, TOI, KIC, KOI or EPIC and its number, or a planet's name",
    })
    .options({
      ...productFlags,
      pixels: { type: "boolean", describe: "Target pixel files too" },
      neighbours: { choices: NEIGHBOUR_CATALOGUES, describe: "The stars around it too, from this catalogue" },
      table: {
        choices: Object.keys(ARCHIVE_TABLES),
        coerce: lowerCase<ArchiveTable>,
        describe: "Instead of a star: a table of the NASA Exoplanet Archive",
      },
      "whole-sector": {
        type: "string",
        coerce: wholeNumber("whole-sector", 1),
        describe: "Instead of a star: every light curve of a TESS sector (tens of gigabytes)",
      },
      limit: {
        type: "string",
        coerce: wholeNumber("limit", 1),
        implies: "whole-sector",
        describe: "The most files of that sector",
      },
    })
    .conflicts("table", ["whole-sector", "sectors", "author", "cadence", "pixels", "neighbours"])
    .conflicts("whole-sector", ["sectors", "pixels", "neighbours"])
    .example("$0 fetch TIC 25155310 --sectors 1 2", "Two sectors of a star")
    .example("$0 fetch --table toi", "Today's TESS candidates");

type FetchArguments = ReturnType<typeof builder> extends Argv<infer Arguments> ? Arguments : never;

export default {
  command: "fetch [name..]",
  describe: "Download a star's files, a candidate table or a whole sector",
  builder,
  async handler(argv) {
    const name = argv.name?.join(" ");
    const { table, "whole-sector": sector } = argv;
    if ([name, table, sector].filter(Boolean).length !== 1) {
      throw new ExovetError("usage", "Give one of a star's name, --table and --whole-sector.");
    }
    const { withProgress } = await import("../progress.ts");
    if (name) {
      const { fetchStar } = await import("../../archive/star.ts");
      const star = await withProgress("Downloading", (report) => fetchStar(name, argv, report));
      printWarnings(star.warnings);
      return printResult(argv, star, () =>
        [...star.lightCurves, ...star.pixels, star.neighbours ?? []].flat().join("\n"),
      );
    }
    const { fetchSector, fetchTable } = await import("../../archive/bulk.ts");
    if (table) {
      const fetched = await fetchTable(table);
      printNote(`The ${table} table has ${counted(fetched.rows, "row")}.`);
      return printResult(argv, fetched, () => fetched.path);
    }
    const fetched = await withProgress("Downloading", (report) => fetchSector(Number(sector), argv, report));
    printWarnings(fetched.warnings);
    printNote(`Sector ${sector}: ${counted(fetched.files, "light curve")}.`);
    return printResult(argv, fetched, () => fetched.folder);
  },
} satisfies CommandModule<{ json?: boolean }, FetchArguments>;
