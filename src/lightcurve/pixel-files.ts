import { statSync } from "node:fs";
import { globSync } from "tinyglobby";
import { isPixelFileName } from "./files.ts";

export const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** The pixel files that lie in those of the paths that are folders, known by the missions' names for them. */
export function pixelFilesIn(paths: readonly string[]): string[] {
  return paths
    .filter(isFolder)
    .flatMap((cwd) => globSync("**", { cwd, absolute: true }).filter(isPixelFileName).sort());
}
