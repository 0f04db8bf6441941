import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The first of these programs that is on the PATH, or in one of the other folders. */
export function findProgram(names, otherFolders = []) {
  const folders = [...process.env.PATH.split(delimiter), ...otherFolders];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Whether Debian's package could be installed, which takes root or a sudo that asks for no password. */
export function installWithApt(name) {
  const asRoot = process.getuid() === 0 ? [] : ["sudo", "-n"];
  const apt = (...args) => {
    const [program, ...rest] = [...asRoot, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", ...args];
    return spawnSync(program, rest, { stdio: ["ignore", "ignore", "inherit"] }).status === 0;
  };
  const install = () => apt("install", "--yes", "--no-install-recommends", "-o", "DPkg::Lock::Timeout=300", name);
  return install() || (apt("update") && install());
}

export const findChromium = () =>
  process.env.EXOVET_CHROMIUM ?? findProgram(["chromium", "chromium-browser", "google-chrome"]);
