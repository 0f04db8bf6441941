// Brings a checkout from any state, a fresh clone included, to installed and built.
import { statSync } from "node:fs";
import { join } from "node:path";
import { packageRoot, run } from "./run.js";

const modifiedAt = (path) => statSync(join(packageRoot, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
const isInstalled = modifiedAt("node_modules/.package-lock.json") >= modifiedAt("package-lock.json");

// `npm ci` runs both builds itself, as this package's install and prepare scripts.
const isReady = isInstalled
  ? run(process.execPath, ["scripts/build-addon.js"]) && run(process.execPath, ["scripts/build-typescript.js"])
  : run("npm", ["ci", "--include=dev"]);
process.exit(isReady ? 0 : 1);
