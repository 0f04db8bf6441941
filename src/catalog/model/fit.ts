import { groupBy, splitByGroup } from "../../stats/resampling.ts";
import { columnOf, indices } from "../arrays.ts";
import type { Clustering } from "../cluster/clustering.ts";
import type { TrainSettings } from "../options.ts";
import { type Measurements, selectRows } from "../tables/quantities.ts";
import { boostForest } from "../trees/boost.ts";
import { probabilitiesOf } from "../trees/forest.ts";
import { type Examples, withBlanks } from "./examples.ts";
import { featureMatrix } from "./features.ts";
import type { Classifier } from "./model.ts";

export interface Recipe {
  rounds: number;
  /** Weights are the class's rarity to this power. */
  balance: number;
  /** The weight of a second copy of the rows with columns blanked, or 0 for none. */
  blankedWeight: number;
  parameters: Record<string, number>;
}

export const RECIPES = {
  surrogate: {
    rounds: 200,
    balance: 0,
    blankedWeight: 0,
    parameters: { eta: 0.3, max_depth: 5, max_bin: 1024, subsample: 0.7, min_child_weight: 0.3 },
  },
  paper: {
    rounds: 300,
    balance: 1,
    blankedWeight: 0,
    parameters: { eta: 0.05, max_depth: 6, subsample: 0.8, colsample_bytree: 0.8 },
  },
  full: {
    rounds: 350,
    balance: 1,
    blankedWeight: 0.25,
    parameters: { eta: 0.07, max_depth: 5, subsample: 0.8, colsample_bytree: 0.4, max_bin: 64, min_child_weight: 2 },
  },
} satisfies Record<string, Recipe>;

/** Trains on some of one set of examples, and scores others. */
export class Trainer {
  readonly examples: Examples;
  readonly #clustering: Clustering;
  readonly #recipe: Recipe;
  readonly #settings: TrainSettings;
  readonly #onRound: () => void;

  constructor(
    examples: Examples,
    clustering: Clustering,
    recipe: Recipe,
    settings: TrainSettings,
    onRound: () => void,
  ) {
    this.examples = examples;
    this.#clustering = clustering;
    this.#recipe = recipe;
    this.#settings = settings;
    this.#onRound = onRound;
  }

  /** Parts of the given relative sizes. A star's rows stay together. */
  split(sizes: readonly number[]): number[][] {
    const { stars, labels } = this.examples;
    const strata = { groupOf: (row: number) => stars[row], stratumOf: (row: number) => labels[row] };
    return splitByGroup(indices(labels.length), sizes, strata, this.#settings.seed);
  }

  /** Those that some row has. */
  available(names: readonly string[]): string[] {
    const { rows, placement } = featureMatrix(names, this.#clustering, this.examples.signals);
    return names.filter((_, at) => columnOf(rows, at, placement.rowCount).some(Number.isFinite));
  }

  fit(features: string[], rows: readonly number[]): Classifier {
    const { rounds, balance, blankedWeight, parameters } = this.#recipe;
    const { seed, threads } = this.#settings;
    const { classes } = this.examples;
    let signals = selectRows(this.examples.signals, rows);
    let labels = rows.map((row) => this.examples.labels[row]);
    const members = groupBy(labels, (label) => label);
    let weights = labels.map(
      (label) => (rows.length / members.size / (members.get(label) as number[]).length) ** balance,
    );
    if (blankedWeight > 0) {
      signals = stacked(signals, withBlanks(signals, seed));
      labels = labels.concat(labels);
      weights = weights.concat(weights.map((weight) => weight * blankedWeight));
    }
    const forest = boostForest({
      ...{ labels, weights, rounds, classes: classes.length, onRound: this.#onRound },
      rows: featureMatrix(features, this.#clustering, signals).rows,
      parameters: { ...parameters, seed, nthread: threads },
    });
    return { features, classes, forest };
  }

  /** [rows][classes] */
  predict({ features, forest }: Classifier, rows: readonly number[]): number[][] {
    const matrix = featureMatrix(features, this.#clustering, selectRows(this.examples.signals, rows));
    return probabilitiesOf(forest, matrix.rows, this.#settings.threads);
  }
}

function stacked(top: Measurements, bottom: Measurements): Measurements {
  const columns = Object.entries(top).map(([quantity, values]) => {
    const both = new Float64Array(2 * values.length);
    both.set(values);
    both.set(bottom[quantity as keyof Measurements] as Float64Array, values.length);
    return [quantity, both];
  });
  return Object.fromEntries(columns) as Measurements;
}
