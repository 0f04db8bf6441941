import { withMatrix } from "../../src/catalog/trees/boost.ts";
import { loadXGBoost } from "../../src/catalog/trees/xgboost-library.ts";

const CONTRIBUTIONS = 4;

/** XGBoost's own SHAP values, as [rows][classes][features and then the bias], and the time that they took. */
export function xgboostShap(booster, rows, count) {
  const { declare, bytesAt } = loadXGBoost();
  const predict = declare(
    "int XGBoosterPredict(void *booster, void *matrix, int options, uint32_t trees, int training, _Out_ uint64_t *length, _Out_ void **result)",
  );
  return withMatrix(rows, count, (matrix) => {
    const [length, pointer, start] = [[0], [null], performance.now()];
    if (predict(booster, matrix, CONTRIBUTIONS, 0, 0, length, pointer) !== 0)
      throw new Error("XGBoost gave no SHAP values");
    const ms = performance.now() - start;
    return { ms, values: new Float32Array(new Uint8Array(bytesAt(pointer[0], 4 * Number(length[0]))).buffer) };
  });
}

export function largestGap({ features, outputs }, { terms, expected }, theirs) {
  const count = terms.length / features / outputs;
  return theirs.reduce((largest, value, at) => {
    const feature = at % (features + 1);
    const output = Math.floor(at / (features + 1)) % outputs;
    const row = Math.floor(at / (features + 1) / outputs);
    const ours = feature === features ? expected[output] : terms[(output * features + feature) * count + row];
    return Math.max(largest, Math.abs(ours - value));
  }, 0);
}
