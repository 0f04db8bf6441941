import { globSync } from "tinyglobby";
import { isFolder, isPixelFileName } from "./files.ts";

/** The pixel files that lie in those of the paths that are folders, known by the missions' names for them. */
export function pixelFilesIn(paths: readonly string[]): string[] {
  return paths
    .filter(isFolder)
    .flatMap((cwd) => globSync("**", { cwd, absolute: true }).filter(isPixelFileName).sort());
}
