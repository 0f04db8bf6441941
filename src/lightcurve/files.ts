import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { ExovetError } from "../base/errors.ts";
import { checkLimit } from "../base/limits.ts";
import { onPath, STANDARD_INPUT } from "../formats/bytes.ts";

interface ListedFile {
  path: string;
  /** False where it was only found in a folder. */
  isNamed: boolean;
}

export const isFitsName = (path: string): boolean => /\.(?:fits?|fts)(?:\.gz)?$/i.test(path);

/** Whether a file found in a folder is worth opening as a light curve. */
export function isLightCurveName(path: string): boolean {
  const isHidden = /(?:^|[/\\])\.[^/\\]*$/.test(path);
  return !isHidden && (isFitsName(path) || /\.(?:[ct]sv|ecsv|txt|dat|tbl|ipac|lc|parquet)(?:\.gz)?$/i.test(path));
}

export const isPixelFileName = (path: string): boolean => /(?:[-_]tp|-targ|_astrocut)\.fits(?:\.gz)?$/i.test(path);

/** False too for a path that cannot be looked at, which its reader then reports. */
export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** The files that paths stand for. A folder's pixel files count only where it holds no light curve. */
export function listFiles(paths: readonly string[]): ListedFile[] {
  return paths.flatMap((path): ListedFile | ListedFile[] => {
    if (path === STANDARD_INPUT || !onPath(path, () => statSync(path).isDirectory())) return { path, isNamed: true };
    const found = walk(path, []).sort();
    if (found.length === 0) throw new ExovetError("input", `The folder ${path} holds no FITS, text or Parquet file.`);
    const hasCurves = found.some((file) => isFitsName(file) && !isPixelFileName(file));
    return found
      .filter((file) => !(hasCurves && isPixelFileName(file)))
      .map((file) => ({ path: file, isNamed: false }));
  });
}

// MAST's downloads put each file in a folder of its own.
function walk(folder: string, found: string[]): string[] {
  for (const entry of onPath(folder, () => readdirSync(folder, { withFileTypes: true }))) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) {
      if (!entry.name.startsWith(".")) walk(path, found);
    } else if (isLightCurveName(entry.name)) checkLimit("filesPerStar", found.push(path), `The folder ${folder}`);
  }
  return found;
}
