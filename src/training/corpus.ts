import { ExovetError } from "../base/errors.ts";
import { sha256 } from "../classifier/model.ts";
import type { Binning } from "../classifier/recipe.ts";
import { type Dataset, type Example, readDataset, type Split } from "./dataset.ts";

/** Several data sets, to be trained on together. */
export interface Corpus {
  datasets: Dataset[];
  /** The first set's: scoring bins its folds in this way. */
  binning: Binning;
  id: string;
  train: Example[];
  val: Example[];
}

export function examplesIn({ examples }: Dataset, split: Split): Example[] {
  return examples.filter((example) => example.split === split);
}

export async function readCorpus(folders: string[]): Promise<Corpus> {
  const datasets = await Promise.all(folders.map(readDataset));
  const inSplit = (split: Split): Example[] => datasets.flatMap((dataset) => examplesIn(dataset, split));
  // Sets may share stars, and a star that one holds out must not be learnt from another.
  const without = (examples: Example[], heldOut: Example[]): Example[] => {
    const stars = new Set(heldOut.map(({ starId }) => starId));
    return examples.filter(({ starId }) => !stars.has(starId));
  };
  const val = without(inSplit("val"), inSplit("test"));
  const train = without(inSplit("train"), [...val, ...inSplit("test")]);
  for (const [split, examples] of Object.entries({ train, val })) {
    if (examples.length > 0) continue;
    throw new ExovetError("input", `The split "${split}" of ${folders.join(", ")} has no star of its own to use.`);
  }
  const id = sha256(datasets.map((dataset) => dataset.sha256).join());
  return { datasets, binning: datasets[0].binning, id, train, val };
}
