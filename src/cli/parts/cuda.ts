import { gpuStatus } from "../../base/compute.ts";
import { ExovetError, messageOf } from "../../base/errors.ts";
import type { Part } from "../part.ts";
import addon from "./addon.ts";

export default {
  name: "cuda",
  neededFor: "kernels on a GPU",
  isEssential: false,
  async check() {
    try {
      const status = gpuStatus();
      return "name" in status ? { isReady: true, detail: status.name } : { isReady: false, detail: status.problem };
    } catch (error) {
      return { isReady: false, detail: messageOf(error) };
    }
  },
  async install() {
    await addon.install();
    // This process holds the addon that it loaded before the build.
    throw new ExovetError(
      "environment",
      "The addon is rebuilt, with CUDA if nvcc was found. It also needs an NVIDIA GPU and driver: run `exovet-fast doctor`.",
    );
  },
} satisfies Part;
