import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

/** Loads CommonJS modules and addons. It is quicker than `import` for both. */
export const requireModule: NodeJS.Require = createRequire(import.meta.url);

const manifestPath = requireModule.resolve("exovet-fast/package.json");

export const version: string = (requireModule(manifestPath) as { version: string }).version;

/** A path inside the installed package, whether this code runs from `src` or `dist`. */
export function packagePath(...parts: string[]): string {
  return join(dirname(manifestPath), ...parts);
}

/** A path inside the user's cache folder, which holds downloads and the parts that `setup` adds. */
export function cachePath(...parts: string[]): string {
  const { EXOVET_CACHE, XDG_CACHE_HOME } = process.env;
  return join(EXOVET_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "exovet-fast"), ...parts);
}
