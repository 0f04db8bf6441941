import { execFileSync } from "node:child_process";
import { gpuStatus } from "../../base/compute.ts";
import { messageOf } from "../../base/errors.ts";
import { packagePath } from "../../base/package.ts";
import type { Part, PartStatus } from "../part.ts";
import addon from "./addon.ts";

let afterRebuild: PartStatus | undefined;

export default {
  name: "cuda",
  neededFor: "kernels on a GPU",
  isEssential: false,
  async check() {
    if (afterRebuild) return afterRebuild;
    try {
      const status = gpuStatus();
      return "name" in status ? { isReady: true, detail: status.name } : { isReady: false, detail: status.problem };
    } catch (error) {
      return { isReady: false, detail: messageOf(error) };
    }
  },
  async install() {
    await addon.install();
    // This process holds the addon that it loaded before the build, so another must try the new one.
    const printed = execFileSync(process.execPath, [packagePath("bin/exovet-fast.js"), "doctor", "--json"]);
    const { parts } = JSON.parse(printed.toString()) as { parts: (PartStatus & { name: string })[] };
    afterRebuild = parts.find(({ name }) => name === "cuda");
  },
} satisfies Part;
