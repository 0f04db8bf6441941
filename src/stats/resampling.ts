import { DEFAULT_SEED, Random } from "../base/random.ts";
import { quantiles } from "./descriptive.ts";

export type Interval = [low: number, high: number];

export function groupBy<Row, Key>(rows: readonly Row[], keyOf: (row: Row) => Key): Map<Key, Row[]> {
  const groups = new Map<Key, Row[]>();
  for (const row of rows) {
    const key = keyOf(row);
    if (!groups.get(key)?.push(row)) groups.set(key, [row]);
  }
  return groups;
}

/** 95% percentile intervals of each figure. Whole groups are drawn, since the rows of one star are not independent. */
export function bootstrapIntervals<Row, Name extends string>(
  rows: readonly Row[],
  groupOf: (row: Row) => unknown,
  measure: (rows: Row[]) => Record<Name, number | null>,
  { draws = 1000, seed = DEFAULT_SEED } = {},
): Record<Name, Interval | null> {
  const groups = [...groupBy(rows, groupOf).values()];
  const random = new Random(seed);
  const samples = Array.from({ length: draws }, () => measure(groups.flatMap(() => random.pick(groups))));
  const intervalOf = (name: Name): Interval | null => {
    const values = samples.map((sample): number | null => sample[name]).filter((value) => value !== null);
    return values.length > 0 ? (quantiles(values, [0.025, 0.975]) as Interval) : null;
  };
  const names = Object.keys(samples[0]) as Name[];
  return Object.fromEntries(names.map((name) => [name, intervalOf(name)])) as Record<Name, Interval | null>;
}

/** A random order in which every stretch holds each stratum in its overall share. */
export function stratifiedOrder<Row>(rows: readonly Row[], stratumOf: (row: Row) => unknown, random: Random): Row[] {
  return [...groupBy(rows, stratumOf).values()]
    .flatMap((stratum) =>
      random.shuffle(stratum).map((row, rank) => ({ row, place: (rank + random.uniform()) / stratum.length })),
    )
    .sort((a, b) => a.place - b.place)
    .map(({ row }) => row);
}

/**
 * Deals rows into parts of the given relative sizes, such as [8, 1, 1] or five ones. A group stays whole, and counts in
 * the stratum of its first row.
 */
export function splitByGroup<Row>(
  rows: readonly Row[],
  sizes: readonly number[],
  { groupOf, stratumOf }: { groupOf: (row: Row) => unknown; stratumOf: (row: Row) => unknown },
  seed = DEFAULT_SEED,
): Row[][] {
  const random = new Random(seed);
  const parts = sizes.map((): Row[] => []);
  const groups = [...groupBy(rows, groupOf).values()];
  for (const stratum of groupBy(groups, (group) => stratumOf(group[0])).values()) {
    for (const group of random.shuffle(stratum)) {
      const fullness = parts.map((part, at) => (part.length + 0.5) / sizes[at]);
      const emptiest = parts[fullness.indexOf(Math.min(...fullness))];
      for (const row of group) emptiest.push(row);
    }
  }
  return parts;
}
