import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ExovetError } from "./errors.ts";
import { cachePath } from "./package.ts";

const INSTALLERS = ["micromamba", "mamba", "conda"];

export function findConda(): string | undefined {
  return INSTALLERS.find((installer) => spawnSync(installer, ["--version"]).status === 0);
}

/**
 * Makes the environment `cachePath(name)` hold `packages`, such as "libxgboost=3.*", and returns its folder.
 * It costs nothing where an earlier call finished with the same packages.
 */
export function installFromCondaForge(name: string, packages: readonly string[]): string {
  const folder = cachePath(name);
  // An environment cannot be renamed into place, so a file written last tells a whole one from an interrupted one.
  const receipt = join(folder, "exovet-packages.txt");
  const wanted = packages.join(" ");
  if (existsSync(receipt) && readFileSync(receipt, "utf8") === wanted) return folder;

  const installer = findConda();
  if (!installer) {
    throw new ExovetError("environment", `Installing ${wanted} needs one of ${INSTALLERS.join(", ")} on the PATH.`);
  }
  rmSync(folder, { recursive: true, force: true });
  const options = ["--yes", "--quiet", "--prefix", folder, "--override-channels", "--channel", "conda-forge"];
  if (spawnSync(installer, ["create", ...options, ...packages], { stdio: ["ignore", 2, 2] }).status !== 0) {
    throw new ExovetError("environment", `${installer} could not install ${wanted}: its messages are above.`);
  }
  writeFileSync(receipt, wanted);
  return folder;
}
