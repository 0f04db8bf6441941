import { execFileSync } from "node:child_process";
import { loadAddon } from "../../base/addon.ts";
import { ExovetError, messageOf } from "../../base/errors.ts";
import { packagePath } from "../../base/package.ts";
import type { Part } from "../part.ts";

export default {
  name: "addon",
  neededFor: "everything",
  isEssential: true,
  async check() {
    try {
      return { isReady: true, detail: `${Object.keys(loadAddon()).length} C++ kernels` };
    } catch (error) {
      return { isReady: false, detail: messageOf(error) };
    }
  },
  async install() {
    try {
      execFileSync(process.execPath, [packagePath("scripts/build-addon.js")], { stdio: ["ignore", 2, 2] });
    } catch (cause) {
      throw new ExovetError("environment", "The addon did not build: the compiler's messages are above.", { cause });
    }
  },
} satisfies Part;
