import { expect, test } from "vitest";
import { ranks, spearman } from "../../src/stats/correlation.ts";
import { multiclassMetrics, recallAtPrecision } from "../../src/stats/multiclass.ts";
import { partitionAgreement } from "../../src/stats/partitions.ts";

// The expected figures are SciPy's and scikit-learn's.
test("ties share a rank", () => {
  expect(Array.from(ranks([5, 1, 5, 3]))).toEqual([2.5, 0, 2.5, 1]);
  expect(spearman([1, 2, 3, 4, 5], [5, 6, 7, 8, 7])).toBeCloseTo(0.820783, 6);
});

test("agreement between partitions", () => {
  expect(
    partitionAgreement([
      [5, 1],
      [2, 4],
      [0, 3],
    ]),
  ).toEqual({
    purity: 0.8,
    adjustedRandIndex: expect.closeTo(0.1796875, 6),
    normalisedMutualInformation: expect.closeTo(0.2933747, 6),
  });
});

test("metrics of three classes", () => {
  const probabilities = [
    [0.7, 0.2, 0.1],
    [0.3, 0.4, 0.3],
    [0.1, 0.6, 0.3],
    [0.5, 0.3, 0.2],
    [0.2, 0.3, 0.5],
  ];
  expect(multiclassMetrics([0, 0, 1, 2, 2], probabilities, ["a", "b", "c"])).toMatchObject({
    accuracy: 0.6,
    macroF1: expect.closeTo(0.6111111, 6),
    rocAuc: expect.closeTo(0.8333333, 6),
  });
  expect(recallAtPrecision([1, 0, 1, 1, 0, 0, 1], [7, 6, 5, 4, 3, 2, 1], 0.75)).toBe(0.75);
});
