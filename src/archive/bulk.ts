import { ExovetError } from "../base/errors.ts";
import { archivePath, store } from "./cache.ts";
import {
  ARCHIVE_TABLES,
  type ArchiveTable,
  PROVENANCE_OF_AUTHOR,
  type ProductChoice,
  type ReportProgress,
} from "./choices.ts";
import { chooseFiles, downloadFiles, findObservations, listFiles } from "./products.ts";
import { queryExoplanetArchive } from "./tap.ts";

/** Downloads a table anew, since dispositions change. A failure leaves the older copy as it was. */
export async function fetchTable(name: ArchiveTable): Promise<{ name: ArchiveTable; path: string; rows: number }> {
  const { query, column } = ARCHIVE_TABLES[name];
  const { csv, table } = await queryExoplanetArchive(query, column);
  if (table.rowCount === 0)
    throw new ExovetError("environment", `The archive sent the ${name} table with no rows. Try later.`);
  return { name, path: store(archivePath("tables", `${name}.csv`), csv), rows: table.rowCount };
}

export interface SectorRequest extends Omit<ProductChoice, "sectors"> {
  /** The most files to take. */
  limit?: number;
}

/** Downloads every light curve of a TESS sector by one author, SPOC unless chosen, into one folder. */
export async function fetchSector(
  sector: number,
  { author = "spoc", cadence, limit }: SectorRequest,
  report: ReportProgress,
): Promise<{ sector: number; folder: string; files: number; warnings: string[] }> {
  const observations = await findObservations({
    provenance_name: [PROVENANCE_OF_AUTHOR[author]],
    sequence_number: [sector],
    dataproduct_type: ["timeseries"],
  });
  const warnings: string[] = [];
  const choose = async (rows: typeof observations) =>
    chooseFiles(
      (await listFiles(rows, warnings)).filter((file) => !file.isPixels),
      { cadence },
    );
  // Listing a sector's files takes minutes, so a small sample first tries a few observations.
  let files = limit && limit < observations.length / 10 ? await choose(observations.slice(0, 10 * limit)) : [];
  if (files.length < (limit ?? 1)) files = await choose(observations);
  if (files.length === 0)
    throw new ExovetError("input", `MAST has no such ${author} light curves in sector ${sector}.`);
  const folder = ["sectors", `${author}-${sector}`];
  const paths = await downloadFiles(files.slice(0, limit), folder, report);
  return { sector, folder: archivePath(...folder), files: paths.length, warnings: [...new Set(warnings)] };
}
