import { messageOf } from "../../base/errors.ts";
import { installXGBoost, loadXGBoost } from "../../catalog/trees/xgboost-library.ts";
import type { Part } from "../part.ts";

export default {
  name: "xgboost",
  neededFor: "catalog train",
  isEssential: false,
  async check() {
    try {
      return { isReady: true, detail: `XGBoost ${loadXGBoost().version}` };
    } catch (error) {
      return { isReady: false, detail: messageOf(error) };
    }
  },
  async install() {
    installXGBoost();
  },
} satisfies Part;
