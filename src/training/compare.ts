import { join } from "node:path";
import { ExovetError } from "../base/errors.ts";
import { mean, standardDeviation } from "../stats/descriptive.ts";
import { splitByGroup } from "../stats/resampling.ts";
import { benjaminiHochberg, bonferroni, type PairedTest, pairedTest } from "../stats/significance.ts";
import { prepareExamples } from "./augment.ts";
import { type Corpus, examplesIn, readCorpus } from "./corpus.ts";
import type { Example } from "./dataset.ts";
import { fitWithTeachers } from "./distil.ts";
import { FIGURE_NAMES, type Figures, figuresOf } from "./figures.ts";
import type { OnEpochs } from "./fit.ts";
import { Network } from "./network.ts";
import { chancesOf } from "./passes.ts";
import type { Variant } from "./variants.ts";

export interface CompareOptions {
  datasets: string[];
  out: string;
  /** The first is tested against each of the others. */
  variants: Variant[];
  /** The first seed, and how many. */
  seed: number;
  seeds: number;
  /** The rows that runs are scored on, unless there are folds. */
  split: "val" | "test";
  folds?: number;
  onProgress?: OnEpochs;
}

export interface Run {
  seed: number;
  fold: number | null;
  epochs: number;
  planet: Figures;
}

export interface VariantResult {
  name: string;
  parameters: number;
  runs: Run[];
  summary: Record<keyof Figures, { mean: number; standardDeviation: number | null } | null>;
}

/** The first variant less another, on one figure. The corrections count every test of the comparison. */
export interface Difference extends PairedTest {
  against: string;
  figure: keyof Figures;
  bonferroniPValue: number;
  benjaminiHochbergPValue: number;
}

export interface Comparison {
  datasets: string[];
  scoredOn: string;
  variants: VariantResult[];
  /** By mean F1. */
  best: string;
  differences: Difference[];
}

interface Partition {
  fold: number | null;
  id: string;
  train: Example[];
  val: Example[];
  scored: Example[];
}

export const TESTED_FIGURES = ["f1", "rocAuc", "averagePrecision"] as const;

/** Each fold is scored once, by a run that picks its epoch on the next fold and learns from the rest. */
function crossValidation({ train, val, id }: Corpus, count: number): Partition[] {
  const folds = splitByGroup([...train, ...val], new Array(count).fill(1), {
    groupOf: ({ starId }) => starId,
    stratumOf: ({ label }) => label,
  });
  return folds.map((scored, fold) => {
    const val = folds[(fold + 1) % count];
    const train = folds.filter((rows) => rows !== scored && rows !== val).flat();
    return { fold, id: `${id} fold ${fold} of ${count}`, train, val, scored };
  });
}

function partitionsOf(corpus: Corpus, { folds, split }: CompareOptions): Partition[] {
  const scored = split === "val" ? corpus.val : corpus.datasets.flatMap((dataset) => examplesIn(dataset, split));
  const partitions = folds ? crossValidation(corpus, folds) : [{ ...corpus, fold: null, scored }];
  if (partitions.every(({ scored }) => scored.length > 0)) return partitions;
  throw new ExovetError("input", folds ? `There are fewer stars than ${folds} folds.` : `There are no ${split} rows.`);
}

function summarise(runs: Run[]): VariantResult["summary"] {
  const entries = (Object.keys(FIGURE_NAMES) as (keyof Figures)[]).map((name) => {
    const values = runs.map(({ planet }) => planet[name]).filter((value) => value !== null);
    if (values.length === 0) return [name, null];
    return [name, { mean: mean(values), standardDeviation: values.length > 1 ? standardDeviation(values) : null }];
  });
  return Object.fromEntries(entries);
}

function testDifferences([first, ...others]: VariantResult[]): Difference[] {
  const tests = others.flatMap(({ name, runs }) =>
    TESTED_FIGURES.flatMap((figure) => {
      const differences = runs.map(
        ({ planet }, run) => (first.runs[run].planet[figure] ?? Number.NaN) - (planet[figure] ?? Number.NaN),
      );
      const test = pairedTest(differences.filter(Number.isFinite));
      return test ? [{ against: name, figure, ...test }] : [];
    }),
  );
  const pValues = tests.map(({ pValue }) => pValue);
  const [familywise, falseDiscovery] = [bonferroni(pValues), benjaminiHochberg(pValues)];
  return tests.map((test, at) => ({
    ...test,
    bonferroniPValue: familywise[at],
    benjaminiHochbergPValue: falseDiscovery[at],
  }));
}

/** Trains every variant on the same seeds and rows. Finished runs are read back from their checkpoints. */
export async function compare(options: CompareOptions): Promise<Comparison> {
  const corpus = await readCorpus(options.datasets);
  const partitions = partitionsOf(corpus, options);
  const entrants = options.variants.map(({ name, settings }) => {
    const recipe = { binning: corpus.binning, ...settings.recipe };
    const parameters = new Network(settings.architecture, recipe, settings.teachers > 0).parameterCount;
    return { name, settings, recipe, parameters, runs: [] as Run[] };
  });
  const total = options.seeds * partitions.length * entrants.length;
  let done = 0;
  for (let seed = options.seed; seed < options.seed + options.seeds; seed++) {
    for (const partition of partitions) {
      for (const { name, settings, recipe, runs } of entrants) {
        const { network, weights, history } = fitWithTeachers(recipe, {
          settings,
          seed,
          train: prepareExamples(recipe, partition.train),
          val: prepareExamples(recipe, partition.val),
          dataId: partition.id,
          checkpointFolder: join(options.out, "checkpoints"),
          onProgress: (epoch, _, detail) =>
            options.onProgress?.(done, total, `${name}, seed ${seed}, epoch ${epoch} ${detail}`),
        });
        const rows = prepareExamples(recipe, partition.scored);
        const chances = chancesOf(
          network,
          weights,
          rows.map(({ inputs }) => inputs),
        );
        const planet = figuresOf(
          rows.map((row, at) => ({ ...row, probabilities: chances[at] })),
          "planet",
        );
        runs.push({ seed, fold: partition.fold, epochs: history.length, planet });
        done++;
      }
    }
  }
  const variants = entrants.map(({ name, parameters, runs }) => ({
    name,
    parameters,
    runs,
    summary: summarise(runs),
  }));
  const f1Of = ({ summary }: VariantResult): number => summary.f1?.mean ?? 0;
  return {
    datasets: corpus.datasets.map(({ name }) => name),
    scoredOn: options.folds ? `${options.folds} folds` : options.split,
    variants,
    best: variants.reduce((best, variant) => (f1Of(variant) > f1Of(best) ? variant : best)).name,
    differences: testDifferences(variants),
  };
}
