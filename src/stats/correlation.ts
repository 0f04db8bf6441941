import { firstAtOrAfter, mean } from "./descriptive.ts";

/** Null where either side is constant. */
export function pearson(x: ArrayLike<number>, y: ArrayLike<number>): number | null {
  const [xMean, yMean] = [mean(x), mean(y)];
  let [xy, xx, yy] = [0, 0, 0];
  for (let at = 0; at < x.length; at++) {
    xy += (x[at] - xMean) * (y[at] - yMean);
    xx += (x[at] - xMean) ** 2;
    yy += (y[at] - yMean) ** 2;
  }
  return xx > 0 && yy > 0 ? xy / Math.sqrt(xx * yy) : null;
}

/** From 0; ties share their mean rank. */
export function ranks(values: ArrayLike<number>): Float64Array {
  const sorted = new Float64Array(values).sort();
  const lastEqual = new Uint32Array(sorted.length);
  for (let at = sorted.length - 1; at >= 0; at--)
    lastEqual[at] = sorted[at] === sorted[at + 1] ? lastEqual[at + 1] : at;
  return new Float64Array(values).map((value) => {
    const first = firstAtOrAfter(sorted, value);
    return (first + lastEqual[first]) / 2;
  });
}

export function spearman(x: ArrayLike<number>, y: ArrayLike<number>): number | null {
  return pearson(ranks(x), ranks(y));
}
