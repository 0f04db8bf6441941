import { ExovetError, messageOf } from "../../base/errors.ts";
import { loadModel } from "../../classifier/model.ts";
import { loadRuntime } from "../../classifier/runtime.ts";
import type { Part } from "../part.ts";

export default {
  name: "onnxruntime",
  neededFor: "scoring",
  isEssential: true,
  async check() {
    try {
      const [kepler, tess] = [await loadModel("kepler"), await loadModel("tess")];
      const version = loadRuntime().runtime.env.versions.node;
      return { isReady: true, detail: `${version} runs ${kepler.label} and ${tess.label} on the CPU` };
    } catch (error) {
      return { isReady: false, detail: messageOf(error) };
    }
  },
  async install() {
    throw new ExovetError("environment", "ONNX Runtime and the models come with exovet-fast: install it again.");
  },
} satisfies Part;
