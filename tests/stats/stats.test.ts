import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Random } from "../../src/base/random.ts";
import { mean, quantiles } from "../../src/stats/descriptive.ts";
import { binaryMetrics, expectedCalibrationError } from "../../src/stats/metrics.ts";
import { bootstrapIntervals, splitByGroup, stratifiedOrder } from "../../src/stats/resampling.ts";
import { benjaminiHochberg, bonferroni, pairedTest, shapiroWilk } from "../../src/stats/significance.ts";

describe("metrics", () => {
  it("agree with their definitions, ties included", () => {
    const row = fc.record({ is: fc.boolean(), score: fc.integer({ min: 0, max: 6 }).map((sixths) => sixths / 6) });
    fc.assert(
      fc.property(fc.array(row), (drawn) => {
        const rows = [...drawn, { is: true, score: 0.5 }, { is: false, score: 0.5 }];
        const [positives, negatives] = [true, false].map((side) => rows.filter(({ is }) => is === side));
        const precisionAt = (cut) => mean(rows.filter(({ score }) => score >= cut).map(({ is }) => +is));
        const recall = mean(positives.map(({ score }) => +(score >= 0.5)));
        const wins = positives.flatMap((p) => negatives.map((n) => (1 + Math.sign(p.score - n.score)) / 2));
        expect(
          binaryMetrics(
            rows.map(({ is }) => is),
            rows.map(({ score }) => score),
          ),
        ).toEqual({
          accuracy: expect.closeTo(mean(rows.map(({ is, score }) => +(is === score >= 0.5))), 9),
          precision: expect.closeTo(precisionAt(0.5), 9),
          recall: expect.closeTo(recall, 9),
          f1: expect.closeTo(2 / (1 / recall + 1 / precisionAt(0.5)), 9),
          rocAuc: expect.closeTo(mean(wins), 9),
          averagePrecision: expect.closeTo(mean(positives.map(({ score }) => precisionAt(score))), 9),
        });
      }),
      { seed: 1 },
    );
  });

  it("are null, not NaN, where there are no positives", () => {
    expect(binaryMetrics([0, 0], [0.1, 0.2])).toEqual({
      accuracy: 1,
      precision: null,
      recall: null,
      f1: null,
      rocAuc: null,
      averagePrecision: null,
    });
  });

  it("weigh each bin's calibration gap by its rows", () => {
    expect(expectedCalibrationError([1, 0, 0, 1], [0.25, 0.25, 0.25, 1])).toBeCloseTo((3 / 4) * (1 / 3 - 0.25), 9);
  });

  it("interpolate quantiles", () => {
    expect(quantiles([10, 1, 2, 4], [0, 0.5, 1])).toEqual([1, 3, 10]);
  });
});

describe("resampling", () => {
  const rows = Array.from({ length: 600 }, (_, at) => ({ star: Math.floor(at / 2), isRare: at < 60 }));

  it("keeps stars whole and strata even across parts", () => {
    const parts = splitByGroup(rows, [8, 1, 1], { groupOf: ({ star }) => star, stratumOf: ({ isRare }) => isRare });
    expect(parts.map((part) => part.length)).toEqual([480, 60, 60]);
    expect(parts.map((part) => part.filter(({ isRare }) => isRare).length)).toEqual([48, 6, 6]);
    expect(parts.map((part) => new Set(part.map(({ star }) => star)).size)).toEqual([240, 30, 30]);
  });

  it("spreads a rare class through an order", () => {
    const order = stratifiedOrder(rows, ({ isRare }) => isRare, new Random());
    for (let first = 0; first < 600; first += 100) {
      expect(order.slice(first, first + 100).filter(({ isRare }) => isRare)).toHaveLength(10);
    }
  });

  it("gives intervals as wide as the stars, not the rows, allow", () => {
    const measure = (drawn) => ({ share: mean(drawn.map(({ isRare }) => +isRare)) });
    const [low, high] = bootstrapIntervals(rows, ({ star }) => star, measure).share;
    expect((high - low) / (2 * 1.96 * Math.sqrt((0.1 * 0.9) / 300))).toBeCloseTo(1, 1);
  });
});

describe("significance, against SciPy", () => {
  it.each([
    [[1, 2, 4], 0.964286, 0.636887],
    [[2.1, 3.4, 1.9, 5.6, 4.4], 0.932085, 0.610656],
    [[1, 1.1, 1.2, 1.3, 1.4, 9], 0.539846, 0.00008048],
    [[148, 154, 158, 160, 161, 162, 166, 170, 182, 195, 236, 151, 177], 0.801947, 0.0071899],
  ])("Shapiro-Wilk of %j", (values, w, pValue) => {
    expect(shapiroWilk(values)).toEqual({ w: expect.closeTo(w, 5), pValue: expect.closeTo(pValue, 5) });
  });

  it("uses Student's t for normal differences and Wilcoxon for others", () => {
    expect(pairedTest([0.012, 0.004, -0.003, 0.009, 0.015, 0.006])).toMatchObject({
      test: "t",
      pValue: expect.closeTo(0.040015, 5),
      interval: [expect.closeTo(0.000483, 5), expect.closeTo(0.013851, 5)],
      cohensD: expect.closeTo(1.125, 2),
    });
    expect(pairedTest([1, 1.1, 1.2, 1.3, 1.4, 9])).toMatchObject({
      test: "wilcoxon",
      pValue: expect.closeTo(0.03125, 9),
    });
    expect(pairedTest([0.1, 0.1, 0.1])).toBeNull();
  });

  it("corrects for many tests", () => {
    const pValues = [0.01, 0.04, 0.03, 0.3];
    expect(bonferroni(pValues)).toEqual([0.04, 0.16, 0.12, 1]);
    expect(benjaminiHochberg(pValues)).toEqual([0.04, 0.053333, 0.053333, 0.3].map((p) => expect.closeTo(p, 5)));
  });
});
