import { spawnSync } from "node:child_process";
import { ExovetError } from "../../base/errors.ts";
import { cudaRuntimeFolder, hasCudaProvider } from "../../classifier/runtime.ts";
import type { Part } from "../part.ts";

export default {
  name: "cuda-provider",
  neededFor: "the network on a GPU",
  isEssential: false,
  async check() {
    return hasCudaProvider()
      ? { isReady: true, detail: "installed; it needs CUDA and cuDNN to start" }
      : { isReady: false, detail: "the network runs on the CPU. Add it with: exovet-fast setup cuda-provider" };
  },
  async install() {
    if (process.platform !== "linux" || process.arch !== "x64") {
      throw new ExovetError("environment", "ONNX Runtime has a CUDA provider only for Linux on x64.");
    }
    const cwd = cudaRuntimeFolder();
    if (!cwd) {
      const advice = "Install exovet-fast again, with a network and with optional packages.";
      throw new ExovetError("environment", `The optional package onnxruntime-node is missing. ${advice}`);
    }
    const env = { ...process.env, ONNXRUNTIME_NODE_INSTALL: "cuda12" };
    if (spawnSync(process.execPath, ["script/install.js"], { cwd, env, stdio: ["ignore", 2, 2] }).status === 0) return;
    throw new ExovetError("environment", "The CUDA provider could not be downloaded: the messages are above.");
  },
} satisfies Part;
