import { ExovetError, messageOf } from "../../base/errors.ts";
import { loadModel } from "../../classifier/model.ts";
import { CUDA_PROVIDER_ADVICE, hasCudaProvider, loadRuntime } from "../../classifier/runtime.ts";
import type { Part } from "../part.ts";

export default {
  name: "onnxruntime",
  neededFor: "scoring",
  isEssential: true,
  async check() {
    try {
      const [kepler, tess] = [await loadModel("kepler"), await loadModel("tess")];
      const running = `${loadRuntime().env.versions.node} runs ${kepler.label} and ${tess.label}`;
      if (tess.provider === "cuda") return { isReady: true, detail: `${running} on CUDA` };
      const why = hasCudaProvider()
        ? "Its CUDA provider is installed but does not start."
        : `Its CUDA provider is optional. ${CUDA_PROVIDER_ADVICE}`;
      return { isReady: true, detail: `${running} on the CPU. ${why}` };
    } catch (error) {
      return { isReady: false, detail: messageOf(error) };
    }
  },
  async install() {
    throw new ExovetError("environment", "ONNX Runtime and the models come with exovet-fast: install it again.");
  },
} satisfies Part;
