import { type Dirent, existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { ExovetError } from "../base/errors.ts";
import { onPath, readBytes, unpack } from "../formats/bytes.ts";
import { isFolder, isLightCurveName } from "../lightcurve/files.ts";

interface Visitor {
  file(path: string): void;
  /** Called before the folder is listed. */
  folder?(path: string): void;
}

/** Visits a tree's light curves, through links too. A folder that cannot be listed counts as a file, to be reported. */
export function walkTree(folder: string, visit: Visitor, visited: Set<string> = new Set()): void {
  let entries: Dirent[];
  try {
    const { dev, ino } = statSync(folder, { bigint: true });
    if (visited.has(`${dev} ${ino}`)) return;
    visited.add(`${dev} ${ino}`);
    visit.folder?.(folder);
    entries = readdirSync(folder, { withFileTypes: true });
  } catch {
    visit.file(folder);
    return;
  }
  for (const entry of entries) {
    if (entry.name.startsWith(".") || entry.name === "lost+found") continue;
    const path = join(folder, entry.name);
    if (entry.isSymbolicLink() ? isFolder(path) : entry.isDirectory()) walkTree(path, visit, visited);
    else if (isLightCurveName(entry.name) && (entry.isFile() || entry.isSymbolicLink())) visit.file(path);
  }
}

/** The files, by absolute path, that folders, globs, paths and a file that lists paths stand for. */
export async function findFiles(paths: readonly string[], list: string | undefined): Promise<Set<string>> {
  const files = new Set<string>();
  const take = (path: string): unknown =>
    isFolder(path) ? walkTree(resolve(path), { file: (file) => files.add(file) }) : files.add(resolve(path));
  for (const path of paths) {
    if (existsSync(path)) {
      take(path);
      continue;
    }
    const { glob, isDynamicPattern } = await import("tinyglobby");
    if (!isDynamicPattern(path)) onPath(path, () => statSync(path));
    const matches = await glob(path, { onlyFiles: false, expandDirectories: false });
    if (matches.length === 0) throw new ExovetError("input", `Nothing matches ${path}.`);
    matches.forEach(take);
  }
  if (list !== undefined) {
    for (const line of unpack(await readBytes(list))
      .toString()
      .split(/[\r\n]+/)) {
      const path = line.trim().replace(/^"(.*)"$/, "$1");
      if (path !== "" && !path.startsWith("#")) take(path);
    }
  }
  return files;
}
