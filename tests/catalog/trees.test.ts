import { expect, test } from "vitest";
import { Random } from "../../src/base/random.ts";
import { lime } from "../../src/catalog/explain/lime.ts";
import { permutationImportance } from "../../src/catalog/explain/permutation.ts";
import { fitCalibration } from "../../src/catalog/model/calibrate.ts";
import { boostForest, forestOf, withBooster } from "../../src/catalog/trees/boost.ts";
import { shapTerms } from "../../src/catalog/trees/forest.ts";
import { largestGap, xgboostShap } from "./xgboost-shap.ts";

const [ROWS, FEATURES] = [600, 6];
const random = new Random(5);
const normals = Float32Array.from({ length: ROWS * FEATURES }, () => random.normal());
const rows = normals.map((value) => (random.uniform() < 0.1 ? Number.NaN : value));
const labels = Array.from({ length: ROWS }, (_, row) => Number(normals[row] > 0) + Number(normals[ROWS + row] > 1));
const job = {
  rows,
  labels,
  weights: labels.map((label) => 1 + label),
  classes: 3,
  rounds: 30,
  parameters: { max_depth: 8, nthread: 1 },
};

test("SHAP values equal XGBoost's own, with blanks and weights", () => {
  withBooster(job, (booster) => {
    const forest = forestOf(booster);
    const { values } = xgboostShap(booster, rows, ROWS);
    expect(values).toHaveLength(ROWS * 3 * (FEATURES + 1));
    expect(largestGap(forest, shapTerms(forest, rows), values)).toBeLessThan(1e-4);
  });
});

test("shuffling costs accuracy only for the features that decide", () => {
  const forest = boostForest({ ...job, rows: normals });
  const losses = permutationImportance(forest, normals, labels, { seed: 1, threads: 1 }).map(({ mean }) => mean);
  expect(losses.map((loss) => loss > 0.1)).toEqual([true, true, false, false, false, false]);
});

test("LIME recovers a planted linear rule", () => {
  const rule = [3, -2, 1, 0, 0.5, 0];
  const row = [2, 2, -3, 3, -3, 2];
  const predict = (samples) => {
    const count = samples.length / FEATURES;
    return new Float64Array(count).map((_, at) =>
      rule.reduce((total, weight, feature) => total + weight * samples[feature * count + at], 7),
    );
  };
  const { weights } = lime(predict, row, normals, 1);
  for (const [at, weight] of rule.entries()) expect(Math.abs(weights[at] / row[at] - weight)).toBeLessThan(0.15);
});

test("calibration recovers a planted slope and offset", () => {
  const logOdds = Array.from({ length: 8000 }, () => random.normal(0, 5));
  const { slope, offset } = fitCalibration(
    logOdds.map((x) => random.uniform() < 1 / (1 + Math.exp(2 - 0.4 * x))),
    logOdds,
  );
  expect(slope).toBeCloseTo(0.4, 1);
  expect(offset).toBeCloseTo(-2, 0.5);
});
