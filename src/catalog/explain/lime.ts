import { solve } from "ml-matrix";
import { Random } from "../../base/random.ts";
import { sum } from "../../stats/descriptive.ts";
import { indices } from "../arrays.ts";

const SAMPLES = 3000;
const RIDGE = 1e-3;

export interface LocalFit {
  /** For each feature, what the row's own value adds near the row, against values drawn from other rows. */
  weights: number[];
  /** The share of the variance near the row that the linear fit explains. */
  fit: number;
}

/**
 * LIME (Ribeiro et al. 2016): swap some of the row's features for other rows', and fit a weighted line to which were kept.
 * `predict` and `background` deal in [features][rows].
 */
export function lime(
  predict: (rows: Float32Array) => Float64Array,
  row: readonly number[],
  background: Float32Array,
  seed: number,
): LocalFit {
  const random = new Random(seed);
  const features = row.length;
  const others = background.length / features;
  const samples = new Float32Array(features * SAMPLES);
  // Each sample's kept features, with the intercept as one more.
  const kept = indices(SAMPLES).map((sample) => {
    const chance = random.uniform(0.3, 1);
    return indices(features + 1).filter((feature) => {
      if (feature === features) return true;
      const isKept = random.uniform() < chance;
      samples[feature * SAMPLES + sample] = isKept
        ? row[feature]
        : background[feature * others + random.integer(others)];
      return isKept;
    });
  });
  const outputs = predict(samples);
  const nearness = kept.map(({ length }) => Math.exp(-(features + 1 - length) / (2 * 0.75 ** 2 * features)));

  const normal = indices(features + 1).map((at) => new Float64Array(features + 1).fill(RIDGE, at, at + 1));
  const moments = normal.map(() => [0]);
  kept.forEach((present, sample) => {
    for (const first of present) {
      moments[first][0] += nearness[sample] * outputs[sample];
      for (const second of present) normal[first][second] += nearness[sample];
    }
  });
  const line = solve(
    normal.map((values) => Array.from(values)),
    moments,
  ).getColumn(0);

  const squaresAbout = (guess: (sample: number) => number): number =>
    sum(nearness.map((weight, sample) => weight * (outputs[sample] - guess(sample)) ** 2));
  const center = moments[features][0] / sum(nearness);
  const spread = squaresAbout(() => center);
  const left = squaresAbout((sample) => sum(kept[sample].map((feature) => line[feature])));
  return { weights: line.slice(0, features), fit: spread > 1e-12 ? 1 - left / spread : 1 };
}
