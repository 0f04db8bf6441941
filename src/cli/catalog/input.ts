import type { Argv } from "yargs";
import { ExovetError } from "../../base/errors.ts";
import { parseOptions } from "../../base/options.ts";
import type { CatalogModel } from "../../catalog/model/model.ts";
import { columnMappingSchema } from "../../catalog/options.ts";
import type { CandidateTable } from "../../catalog/tables/candidate-table.ts";
import { readCandidateTable } from "../../catalog/tables/read.ts";
import { type CsvCell, formatCsv } from "../../formats/csv.ts";
import { refuseToOverwrite } from "../../formats/write.ts";

export interface TableArguments {
  json?: boolean;
  table: string;
  labels?: string;
  join?: string[];
  stars?: string;
  columns?: string[];
  threads?: number;
}

export const SEED_OPTION = { type: "number", requiresArg: true, describe: "For everything random [42]" } as const;

export const MODEL_OPTION = {
  type: "string",
  requiresArg: true,
  describe: "A folder from `catalog train`, or kepler, tce or tess [the one that suits the table]",
} as const;

export function withTableArguments(yargs: Argv<object>): Argv<TableArguments> {
  const group = "The table:";
  return yargs
    .positional("table", {
      type: "string",
      demandOption: true,
      describe: "A TCE, KOI or TOI table, SPOC statistics, `batch` results or your own; - for standard input",
    })
    .nargs("table", 1)
    .options({
      labels: { group, type: "string", requiresArg: true, describe: "A table of the same signals with their labels" },
      join: { group, type: "string", array: true, nargs: 1, describe: "A table of the same signals with more columns" },
      stars: { group, type: "string", requiresArg: true, describe: "A table of their stars" },
      columns: { group, type: "string", array: true, describe: "Your own column names: period=P_orb depth=dip_ppt …" },
      threads: { type: "number", requiresArg: true, describe: "[all cores; 1 for train]" },
    });
}

/** `outputs` are the files that the command will write, which must not be its inputs. */
export function readTableArguments(argv: TableArguments, ...outputs: (string | undefined)[]): Promise<CandidateTable> {
  const { table, labels, join = [], stars, columns = [] } = argv;
  if ([labels, stars, ...outputs].some(Array.isArray)) throw new ExovetError("usage", "An option is given twice.");
  if (outputs.some((output) => /\.(?:parquet|fits?|xlsx?|gz)$/i.test(output ?? "")))
    throw new ExovetError("usage", "The output is plain text, so its name must not promise another format.");
  for (const output of outputs) refuseToOverwrite(output, [table, labels, stars, ...join]);
  return readCandidateTable(table, { labels, join, stars, columns: parseOptions(columnMappingSchema, columns) });
}

export async function modelNamed(name: string | undefined): Promise<CatalogModel | undefined> {
  return name === undefined ? undefined : (await import("../../catalog/model/model.ts")).loadCatalogModel(name);
}

/** A large table as CSV, a piece at a time. */
export function* csvChunks(rows: Iterable<CsvCell[]>): Generator<string> {
  let chunk: CsvCell[][] = [];
  for (const row of rows) {
    if (chunk.push(row) < 200) continue;
    yield formatCsv(chunk);
    chunk = [];
  }
  yield formatCsv(chunk);
}
