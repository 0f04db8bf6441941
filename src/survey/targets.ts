import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { basename } from "node:path";
import { isPixelFileName } from "../lightcurve/files.ts";

export interface SurveyFile {
  path: string;
  id: string | null;
  /** Changes when the file does; empty where it is not there. */
  stamp: string;
}

/** What makes one result: a star with all its files, or one file. */
export interface Target {
  id: string | null;
  curves: SurveyFile[];
  pixels: SurveyFile[];
}

export function stampOf(path: string): string {
  try {
    const { size, mtimeMs } = statSync(path);
    return `${size} ${Math.floor(mtimeMs)}`;
  } catch {
    return "";
  }
}

const NONE: SurveyFile[] = [];

/** A file that names no star stands alone. Pixel files serve as light curves only for a star that has no other. */
export function groupFiles(files: readonly SurveyFile[], isEachFile: boolean): Target[] {
  const byStar = new Map<string, SurveyFile[]>();
  for (const file of files) {
    const name = file.id ?? file.path;
    if (!byStar.get(name)?.push(file)) byStar.set(name, [file]);
  }
  return [...byStar.values()].flatMap((own) => {
    const { id } = own[0];
    const found = own.filter(({ path }) => isPixelFileName(path));
    const pixels = found.length > 0 ? found : NONE;
    const curves = [0, own.length].includes(found.length) ? own : own.filter((file) => !pixels.includes(file));
    return isEachFile ? curves.map((file) => ({ id, curves: [file], pixels })) : { id, curves, pixels };
  });
}

export interface Shard {
  index: number;
  count: number;
}

/** It hangs on the star's name alone, so machines that see other paths, or more files, still agree. */
export function isInShard({ id, curves }: Target, { index, count }: Shard): boolean {
  const hash = createHash("sha256").update(id ?? basename(curves[0].path));
  return hash.digest().readUInt32BE() % count === index % count;
}
