import normal from "@stdlib/stats-base-dists-normal";
import ttest from "@stdlib/stats-ttest";
import wilcoxon from "@stdlib/stats-wilcoxon";
import { mean, standardDeviation, sum } from "./descriptive.ts";
import type { Interval } from "./resampling.ts";

const NORMALITY_ALPHA = 0.05;

const polynomial = (x: number, ...coefficients: number[]): number =>
  coefficients.reduceRight((value, coefficient) => value * x + coefficient);

/** The weights of the sorted sample, by Royston's approximation (Applied Statistics 44, 1995). */
function shapiroWeights(count: number): number[] {
  if (count === 3) return [-Math.SQRT1_2, 0, Math.SQRT1_2];
  const scores = Array.from({ length: count }, (_, rank) => normal.quantile((rank + 0.625) / (count + 0.25), 0, 1));
  const squares = (values: number[]): number => sum(values.map((value) => value ** 2));
  const corrections = [
    polynomial(count ** -0.5, 0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056),
    polynomial(count ** -0.5, 0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633),
  ].slice(0, count > 5 ? 2 : 1);
  const ends = corrections.map((correction, rank) => scores[rank] / Math.sqrt(squares(scores)) - correction);
  const middle = scores.slice(ends.length, -ends.length);
  const scale = Math.sqrt((1 - 2 * squares(ends)) / squares(middle));
  return [...ends, ...middle.map((score) => score * scale), ...ends.map((end) => -end).reverse()];
}

function shapiroPValue(w: number, count: number): number {
  if (count === 3) return Math.max(0, (6 / Math.PI) * (Math.asin(Math.sqrt(w)) - Math.PI / 3));
  const [value, center, logSpread] =
    count <= 11
      ? [
          -Math.log(polynomial(count, -2.273, 0.459) - Math.log(1 - w)),
          polynomial(count, 0.544, -0.39978, 0.025054, -6.714e-4),
          polynomial(count, 1.3822, -0.77857, 0.062767, -0.0020322),
        ]
      : [
          Math.log(1 - w),
          polynomial(Math.log(count), -1.5861, -0.31082, -0.083751, 0.0038915),
          polynomial(Math.log(count), -0.4803, -0.082676, 0.0030302),
        ];
  return normal.cdf(-value, -center, Math.exp(logSpread));
}

/** The test of normality. It needs three values that are not all equal. */
export function shapiroWilk(values: readonly number[]): { w: number; pValue: number } {
  const sorted = values.toSorted((a, b) => a - b);
  const projection = sum(shapiroWeights(values.length).map((weight, rank) => weight * sorted[rank]));
  const w = Math.min(projection ** 2 / (standardDeviation(values) ** 2 * (values.length - 1)), 1);
  return { w, pValue: shapiroPValue(w, values.length) };
}

export interface PairedTest {
  pairs: number;
  meanDifference: number;
  /** 95%, from Student's t. */
  interval: Interval;
  shapiroWilk: { w: number; pValue: number };
  /** Wilcoxon's signed-rank test stands in where Shapiro-Wilk rejects normality. Both are two-sided. */
  test: "t" | "wilcoxon";
  statistic: number;
  pValue: number;
  /** The mean difference over the differences' standard deviation. */
  cohensD: number;
}

/** Tests whether differences centre on zero. Null where there are under three, or they do not vary. */
export function pairedTest(differences: number[]): PairedTest | null {
  const spread = standardDeviation(differences);
  if (differences.length < 3 || !(spread > 1e-12)) return null;
  const normality = shapiroWilk(differences);
  const student = ttest(differences);
  const test = normality.pValue < NORMALITY_ALPHA ? "wilcoxon" : "t";
  const { statistic, pValue } = test === "t" ? student : wilcoxon(differences);
  return {
    pairs: differences.length,
    meanDifference: mean(differences),
    interval: [student.ci[0], student.ci[1]],
    shapiroWilk: normality,
    test,
    statistic,
    pValue,
    cohensD: mean(differences) / spread,
  };
}

export function bonferroni(pValues: readonly number[]): number[] {
  return pValues.map((pValue) => Math.min(pValue * pValues.length, 1));
}

export function benjaminiHochberg(pValues: readonly number[]): number[] {
  const adjusted = new Array<number>(pValues.length);
  const highestFirst = pValues.map((_, at) => at).sort((a, b) => pValues[b] - pValues[a]);
  let lowest = 1;
  highestFirst.forEach((at, above) => {
    lowest = Math.min(lowest, (pValues[at] * pValues.length) / (pValues.length - above));
    adjusted[at] = lowest;
  });
  return adjusted;
}
