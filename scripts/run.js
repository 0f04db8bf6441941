import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const packageRoot = fileURLToPath(new URL("..", import.meta.url));

/** Runs a build step in the package's folder and says whether it worked. Its output goes to stderr. */
export function run(command, args) {
  return spawnSync(command, args, { cwd: packageRoot, stdio: ["ignore", 2, 2] }).status === 0;
}
