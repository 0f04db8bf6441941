import { type FSWatcher, watch } from "node:fs";
import { join } from "node:path";
import { isFolder, isLightCurveName } from "../lightcurve/files.ts";
import { walkTree } from "./find-files.ts";

const LEAST_RESCAN_MS = 5000;
/** Rescans take at most one part in this many of the time. */
const RESCAN_THRIFT = 30;

/**
 * Tells of every light curve in a tree, now and whenever it may have changed. It takes one watch per folder, not per
 * file, and rescans for what events miss: another machine's writes, or folders past the system's limit of watches.
 */
export function watchTree(root: string, notice: (path: string) => void): { close(): void } {
  const watchers = new Map<string, FSWatcher>();
  let timer: NodeJS.Timeout;

  const unwatch = (folder: string): void => {
    watchers.get(folder)?.close();
    watchers.delete(folder);
  };
  const onEvent = (folder: string, name: string | null): void => {
    if (!name || name.startsWith(".")) return;
    const path = join(folder, name);
    // A folder of this name may be a new one.
    unwatch(path);
    if (isFolder(path)) scan(path);
    else if (isLightCurveName(name)) notice(path);
  };
  const watchFolder = (folder: string): void => {
    if (watchers.has(folder)) return;
    try {
      watchers.set(
        folder,
        watch(folder, (_, name) => onEvent(folder, name)).on("error", () => unwatch(folder)),
      );
    } catch {
      // The rescans cover it.
    }
  };
  const scan = (folder: string): void => walkTree(folder, { file: notice, folder: watchFolder });
  const rescan = (): void => {
    const startMs = performance.now();
    scan(root);
    timer = setTimeout(rescan, Math.max(LEAST_RESCAN_MS, RESCAN_THRIFT * (performance.now() - startMs)));
  };

  rescan();
  return {
    close() {
      clearTimeout(timer);
      for (const folder of watchers.keys()) unwatch(folder);
    },
  };
}
