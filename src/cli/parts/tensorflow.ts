import { messageOf } from "../../base/errors.ts";
import { installTensorFlow } from "../../training/install-tensorflow.ts";
import { nativeBackend } from "../../training/tensorflow.ts";
import type { Part } from "../part.ts";

export default {
  name: "tensorflow",
  neededFor: "train and compare",
  isEssential: false,
  async check() {
    try {
      const { binding, isUsingGpuDevice } = nativeBackend();
      return {
        isReady: true,
        detail: `libtensorflow ${binding.TF_Version} on the ${isUsingGpuDevice ? "GPU" : "CPU"}`,
      };
    } catch (error) {
      return { isReady: false, detail: messageOf(error) };
    }
  },
  async install() {
    installTensorFlow();
  },
} satisfies Part;
