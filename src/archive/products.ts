import { isPixelFileName } from "../lightcurve/files.ts";
import { archivePath, isPlainName } from "./cache.ts";
import { type Cadence, PROVENANCE_OF_AUTHOR, type ProductChoice, type ReportProgress } from "./choices.ts";
import { download, invoke, type MastRow } from "./mast.ts";

const OBSERVATIONS_PER_CALL = 500;
const PARALLEL_DOWNLOADS = 4;
const PROVENANCES: string[] = Object.values(PROVENANCE_OF_AUTHOR);

/** A file that MAST offers. */
export interface ArchiveFile {
  name: string;
  uri: string;
  isPixels: boolean;
  /** The star and its sector, quarter or campaign. */
  visit: string;
  sector: number | null;
  cadence: Cadence;
  /** Lower is better. */
  rank: number;
}

export function findObservations(
  filters: Record<string, readonly (string | number)[] | undefined>,
): Promise<MastRow[]> {
  const given = Object.entries(filters).filter(([, values]) => values);
  return invoke("Mast.Caom.Filtered", {
    columns: "obsid,target_name,provenance_name,sequence_number",
    filters: given.map(([paramName, values]) => ({ paramName, values })),
  });
}

/** The light curves and pixel files of observations, each once. */
export async function listFiles(observations: MastRow[], warnings: string[]): Promise<ArchiveFile[]> {
  const byId = new Map(observations.map((row) => [String(row.obsid), row]));
  const ids = [...byId.keys()];
  const files = new Map<string, ArchiveFile>();
  for (let from = 0; from < ids.length; from += OBSERVATIONS_PER_CALL) {
    const obsid = ids.slice(from, from + OBSERVATIONS_PER_CALL).join(",");
    for (const product of await invoke("Mast.Caom.Products", { obsid })) {
      const name = String(product.productFilename);
      const observation = byId.get(String(product.parent_obsid)) ?? byId.get(String(product.obsID));
      if (!observation || !(isPixelFileName(name) || /lc\.fits(?:\.gz)?$/.test(name))) continue;
      if (isPlainName(name)) files.set(name, describeFile(name, product, observation));
      else warnings.push(`MAST lists a file as "${name.slice(0, 80)}", which is not a plain name. It is left out.`);
    }
  }
  return [...files.values()].sort((a, b) => (a.sector ?? 0) - (b.sector ?? 0) || a.name.localeCompare(b.name));
}

function describeFile(name: string, product: MastRow, observation: MastRow): ArchiveFile {
  const isKepler = /^(?:kplr|ktwo)/.test(name);
  // Kepler's one observation spans the mission, and only a file's description has its quarter.
  const stated = /- [QC](\d+)/.exec(String(product.description))?.[1] ?? observation.sequence_number;
  const sector = stated === null || stated === undefined ? null : Number(stated);
  const isLong = name.startsWith("hlsp_") || /_llc|_lpd/.test(name);
  const cadence = /fast-(?:lc|tp)/.test(name) ? "fast" : isLong ? "long" : "short";
  const usualFirst = isKepler ? ["long", "short"] : ["short", "fast", "long"];
  const author = PROVENANCES.indexOf(String(observation.provenance_name));
  return {
    name,
    uri: String(product.dataURI),
    isPixels: isPixelFileName(name),
    visit: `${Number(String(observation.target_name).replace(/\D/g, ""))} ${sector}`,
    sector,
    cadence,
    rank: 10 * (author < 0 ? PROVENANCES.length : author) + usualFirst.indexOf(cadence),
  };
}

/** Of the files that fit the choice, the best kind in each sector. */
export function chooseFiles(files: ArchiveFile[], { sectors, cadence }: ProductChoice): ArchiveFile[] {
  const fitting = files.filter(
    (file) => (!sectors || sectors.some((sector) => sector === file.sector)) && (!cadence || file.cadence === cadence),
  );
  const best = new Map<string, number>();
  for (const { visit, rank } of fitting) best.set(visit, Math.min(rank, best.get(visit) ?? rank));
  return fitting.filter(({ visit, rank }) => rank === best.get(visit));
}

/** Returns the files' paths, in order. One that fails does not stop those under way, but no more are started. */
export async function downloadFiles(files: ArchiveFile[], folder: string[], report: ReportProgress): Promise<string[]> {
  const paths: string[] = [];
  const queue = files.entries();
  let done = 0;
  let failure: unknown;
  const work = async (): Promise<void> => {
    for (const [index, { uri, name }] of queue) {
      if (failure) return;
      paths[index] = await download(uri, name, archivePath(...folder, name));
      report(++done, files.length, name);
    }
  };
  report(0, files.length);
  const noteFailure = (error: unknown): void => {
    failure ??= error;
  };
  await Promise.all(Array.from({ length: PARALLEL_DOWNLOADS }, () => work().catch(noteFailure)));
  if (failure) throw failure;
  return paths;
}
