import { existsSync } from "node:fs";
import { ExovetError } from "../base/errors.ts";
import { readLightCurve } from "../lightcurve/read.ts";
import { archivePath, store } from "./cache.ts";
import {
  type Author,
  type NeighbourCatalogue,
  PROVENANCE_OF_AUTHOR,
  type ProductChoice,
  type ReportProgress,
} from "./choices.ts";
import { resolveName } from "./names.ts";
import { listNeighbours } from "./neighbours.ts";
import { type ArchiveFile, chooseFiles, downloadFiles, findObservations, listFiles } from "./products.ts";

export interface StarRequest extends ProductChoice {
  pixels?: boolean;
  neighbours?: NeighbourCatalogue;
}

/** Paths in the cache. */
export interface FetchedStar {
  id: string;
  lightCurves: string[];
  pixels: string[];
  neighbours: string | null;
  warnings: string[];
}

// Neighbours are listed to ten pixels.
const MISSIONS: Record<string, { prefix: string; authors: Author[]; radiusArcsec: number }> = {
  TIC: { prefix: "", authors: ["spoc", "tess-spoc", "qlp"], radiusArcsec: 210 },
  KIC: { prefix: "kplr", authors: ["kepler"], radiusArcsec: 40 },
  EPIC: { prefix: "ktwo", authors: ["k2"], radiusArcsec: 40 },
};

/**
 * Downloads a star's files into the cache, apart from those that are there already.
 *
 * @example
 * const { lightCurves } = await fetchStar("TOI-114", { sectors: [1] });
 */
export async function fetchStar(
  name: string,
  request: StarRequest = {},
  report: ReportProgress = () => {},
): Promise<FetchedStar> {
  const id = await resolveName(name);
  const [catalogue, number] = id.split(" ");
  const { prefix, authors, radiusArcsec } = MISSIONS[catalogue];
  const observations = await findObservations({
    target_name: [...new Set([prefix + number.padStart(9, "0"), prefix + number])],
    provenance_name: (request.author ? [request.author] : authors).map((author) => PROVENANCE_OF_AUTHOR[author]),
  });
  const warnings: string[] = [];
  const files = await listFiles(observations, warnings);
  const offered = files.filter((file) => !file.isPixels);
  const curves = chooseFiles(offered, request);
  if (curves.length === 0) throw noCurves(id, offered, request);
  const missing = request.sectors?.filter((sector) => !curves.some((file) => file.sector === sector)) ?? [];
  if (missing.length > 0) warnings.push(`MAST has no such light curve of ${id} in ${missing.join(", ")}.`);
  const stamps = request.pixels
    ? chooseFiles(
        files.filter((file) => file.isPixels),
        request,
      )
    : [];
  if (request.pixels && stamps.length === 0) warnings.push(`MAST has no target pixel file of ${id} that fits.`);

  const folder = catalogue + number;
  const paths = await downloadFiles([...curves, ...stamps], ["stars", folder], report);
  const lightCurves = paths.slice(0, curves.length);
  const neighbours = request.neighbours ? archivePath("neighbours", `${folder}-${request.neighbours}.csv`) : null;
  if (request.neighbours && neighbours && !existsSync(neighbours)) {
    const { raDeg, decDeg } = (await readLightCurve(lightCurves)).star;
    if (raDeg === null || decDeg === null) throw new ExovetError("input", `The files of ${id} give no position.`);
    store(neighbours, await listNeighbours(request.neighbours, { raDeg, decDeg }, radiusArcsec));
  }
  return { id, lightCurves, pixels: paths.slice(curves.length), neighbours, warnings };
}

function noCurves(id: string, offered: ArchiveFile[], { author }: StarRequest): ExovetError {
  if (offered.length === 0) {
    const advice = id.startsWith("TIC") ? " Another --author may have one." : "";
    return new ExovetError("input", `MAST has no ${author ? `${author} ` : ""}light curve of ${id}.${advice}`);
  }
  const choices = [...new Set(offered.map(({ sector, cadence }) => `${sector} (${cadence})`))].join(", ");
  return new ExovetError(
    "input",
    `MAST has no light curve of ${id} in those sectors at that cadence. It has: ${choices}.`,
  );
}
