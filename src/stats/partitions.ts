import { sum } from "./descriptive.ts";

export interface PartitionAgreement {
  /** The share of rows that belong to their group's commonest class. */
  purity: number;
  adjustedRandIndex: number;
  /** Over the mean of the two entropies. */
  normalisedMutualInformation: number;
}

/** In nats, of shares or counts. */
export function entropy(weights: ArrayLike<number>): number {
  const whole = sum(weights);
  let total = 0;
  for (let at = 0; at < weights.length; at++) {
    if (weights[at] > 0) total -= (weights[at] / whole) * Math.log(weights[at] / whole);
  }
  return total;
}

/** From counts[group][class]. */
export function partitionAgreement(counts: readonly (readonly number[])[]): PartitionAgreement {
  const groups = counts.map(sum);
  const classes = counts[0].map((_, at) => sum(counts.map((group) => group[at])));
  const pairs = (sizes: number[]): number => sum(sizes.map((size) => (size * (size - 1)) / 2));
  const byChance = (pairs(groups) * pairs(classes)) / pairs([sum(groups)]);
  const room = (pairs(groups) + pairs(classes)) / 2 - byChance;
  const entropies = entropy(groups) + entropy(classes);
  return {
    purity: sum(counts.map((group) => Math.max(...group))) / sum(groups),
    adjustedRandIndex: room > 0 ? (pairs(counts.flat()) - byChance) / room : 1,
    normalisedMutualInformation: entropies > 0 ? (2 * (entropies - entropy(counts.flat()))) / entropies : 1,
  };
}
