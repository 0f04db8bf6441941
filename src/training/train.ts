import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { ExovetError } from "../base/errors.ts";
import { version } from "../base/package.ts";
import { familiarRanges } from "../classifier/familiar.ts";
import { MANIFEST_FILE, type Manifest, MODEL_FORMAT_VERSION, NETWORK_FILE } from "../classifier/manifest.ts";
import { calibrated, sha256 } from "../classifier/model.ts";
import { readVersionedJson } from "../formats/stored.ts";
import { writeWhole } from "../formats/write.ts";
import { prepareExamples } from "./augment.ts";
import { fitCalibration } from "./calibration.ts";
import { examplesIn, readCorpus } from "./corpus.ts";
import { LABELS } from "./dataset.ts";
import { fitWithTeachers } from "./distil.ts";
import { type Figures, figuresOf, forEachTask, type Task } from "./figures.ts";
import type { OnEpochs } from "./fit.ts";
import { Network } from "./network.ts";
import { toOnnx } from "./onnx.ts";
import { logitsOf } from "./passes.ts";
import { readNetwork } from "./read-network.ts";
import type { Settings } from "./settings.ts";

export interface TrainOptions {
  datasets: string[];
  out: string;
  settings: Settings;
  seed: number;
  /** A model whose weights to start from. */
  from?: string;
  /** Replace another model that `out` holds. */
  overwrite?: boolean;
  onProgress?: OnEpochs;
}

export interface TrainResult {
  folder: string;
  parameters: number;
  epochs: number;
  validation: Record<Task, Figures>;
}

function readParent(nameOrFolder: string, { architecture, recipe }: Settings): { weights: Float32Array; id: string } {
  const { network, weights, manifest } = readNetwork(nameOrFolder);
  const { binning: _, ...inputs } = network.recipe;
  if (!isDeepStrictEqual([network.architecture, inputs], [architecture, recipe])) {
    const advice = "Give the --preset and --set that it was trained with.";
    throw new ExovetError("usage", `${nameOrFolder} has another architecture or other inputs. ${advice}`);
  }
  const withoutSpread = weights.slice(0, new Network(architecture, network.recipe).parameterCount);
  return { weights: withoutSpread, id: `${manifest.name} ${manifest.sha256}` };
}

/** The same run again gives the same model, so only another's needs guarding. */
function refuseOtherModel(out: string, run: Record<string, unknown>): void {
  const path = join(out, MANIFEST_FILE);
  if (!existsSync(path)) return;
  const stored = readVersionedJson(
    path,
    z.looseObject({ training: z.looseObject({}).optional() }),
    Infinity,
    "a model",
  );
  if (Object.entries(run).every(([name, value]) => isDeepStrictEqual(stored.training?.[name], value))) return;
  throw new ExovetError("input", `${out} holds another model. Name another folder, or add --overwrite.`);
}

/** Trains a network, calibrates it on the validation rows, and writes it as a model that `score` can load. */
export async function train(options: TrainOptions): Promise<TrainResult> {
  const { datasets, out, settings, seed, from, overwrite, onProgress } = options;
  const parent = from === undefined ? undefined : readParent(from, settings);
  const corpus = await readCorpus(datasets);
  const data = corpus.datasets.map((set) => ({
    name: set.name,
    trainRows: examplesIn(set, "train").length,
    sha256: set.sha256,
  }));
  if (!overwrite) refuseOtherModel(out, { seed, from: parent?.id, data, settings });
  const recipe = { binning: corpus.binning, ...settings.recipe };
  const val = prepareExamples(recipe, corpus.val);
  const { network, weights, history } = fitWithTeachers(recipe, {
    settings,
    seed,
    train: prepareExamples(recipe, corpus.train),
    val,
    dataId: corpus.id,
    initial: parent?.weights,
    checkpointFolder: join(out, "checkpoints"),
    onProgress,
  });

  const logits = logitsOf(
    network,
    weights,
    val.map(({ inputs }) => inputs),
  );
  const calibration = fitCalibration(
    logits,
    val.map(({ label }) => LABELS.indexOf(label)),
  );
  const scored = val.map((example, row) => ({ ...example, probabilities: calibrated(logits[row], calibration) }));
  const validation = forEachTask((task) => figuresOf(scored, task));
  const summary = { parameters: network.parameterCount, epochs: history.length, validation };
  const onnx = toOnnx(network, weights);
  const manifest: Manifest = {
    formatVersion: MODEL_FORMAT_VERSION,
    name: basename(resolve(out)),
    sha256: sha256(onnx),
    recipe,
    calibration,
    familiar: familiarRanges(corpus.train.map(({ known }) => known)),
    training: { version, seed, from: parent?.id, data, ...summary, settings },
  };
  writeWhole(join(out, NETWORK_FILE), onnx);
  writeWhole(join(out, MANIFEST_FILE), `${JSON.stringify(manifest, null, 2)}\n`);
  return { folder: out, ...summary };
}
