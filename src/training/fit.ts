import { join } from "node:path";
import { ExovetError } from "../base/errors.ts";
import { Random } from "../base/random.ts";
import { sha256 } from "../classifier/model.ts";
import { mean } from "../stats/descriptive.ts";
import { binaryMetrics } from "../stats/metrics.ts";
import { groupBy, stratifiedOrder } from "../stats/resampling.ts";
import { augmentedInputs, type PreparedExample } from "./augment.ts";
import { loadCheckpoint, saveCheckpoint } from "./checkpoint.ts";
import { LABELS } from "./dataset.ts";
import { lossSlope, targetOf } from "./loss.ts";
import type { Network } from "./network.ts";
import { descend, initialWeights, type Optimiser, startOptimiser } from "./optimiser.ts";
import { chancesOf, gradientOf } from "./passes.ts";
import { type EpochScore, isFinished, keptEpoch, learningRateAt } from "./schedule.ts";
import type { Settings } from "./settings.ts";

export type OnEpochs = (done: number, total: number, detail: string) => void;

export interface Job {
  network: Network;
  settings: Settings;
  seed: number;
  train: PreparedExample[];
  val: PreparedExample[];
  /** Tells these rows from any others, so that a checkpoint resumes only the job that wrote it. */
  dataId: string;
  /** Weights to start from, in place of random ones. */
  initial?: Float32Array;
  teachers?: Trained[];
  checkpointFolder: string;
  onProgress?: OnEpochs;
}

export interface Trained {
  network: Network;
  weights: Float32Array;
}

export interface Fitted extends Trained {
  history: EpochScore[];
}

type State = Omit<Fitted, "network"> & { optimiser: Optimiser };

function classWeights(examples: PreparedExample[], balance: number): number[] {
  const classes = groupBy(examples, ({ label }) => label);
  const raw = LABELS.map((label) => (classes.get(label)?.length ?? 1) ** -balance);
  const average = mean(examples.map(({ label }) => raw[LABELS.indexOf(label)]));
  return raw.map((weight) => weight / average);
}

function trainEpoch(job: Job, optimiser: Optimiser, history: EpochScore[]): void {
  const { network, settings } = job;
  // Each epoch has its own stream, so a resumed job draws what an unbroken one would.
  const random = new Random(Math.imul(job.seed, 100_003) + history.length + 1);
  const dropout = { lstm: settings.lstmDropout, head: settings.headDropout, nextSeed: () => random.integer(2 ** 31) };
  const weightOf = classWeights(job.train, settings.classBalance);
  const order = stratifiedOrder(job.train, ({ label }) => label, random);
  const last = history.at(-1);
  const detail = last ? `validation loss ${last.loss.toFixed(4)}, F1 ${last.f1.toFixed(3)}` : "";
  for (let first = 0; first < order.length; first += settings.batchSize) {
    const batch = order.slice(first, first + settings.batchSize);
    const rows = batch.map((example) => augmentedInputs(example, network.recipe, settings, random));
    const lessons = job.teachers?.map((teacher) => chancesOf(teacher.network, teacher.weights, rows)) ?? [];
    const gradient = gradientOf(network, optimiser.weights, rows, dropout, (logits, row) => {
      const { label } = batch[row];
      const target = targetOf(
        label,
        lessons.map((lesson) => lesson[row]),
      );
      const weight = weightOf[LABELS.indexOf(label)] / batch.length;
      return lossSlope(logits, target).map((slope) => slope * weight);
    });
    const withinEpoch = (first + batch.length / 2) / order.length;
    descend(optimiser, gradient, learningRateAt(settings, history, withinEpoch), settings);
    job.onProgress?.(Math.floor(10 * (history.length + withinEpoch)) / 10, settings.epochs, detail);
  }
}

function validate({ network, val }: Job, weights: Float32Array): EpochScore {
  const chances = chancesOf(
    network,
    weights,
    val.map(({ inputs }) => inputs),
  );
  const loss = mean(val.map(({ label }, row) => -Math.log(chances[row][LABELS.indexOf(label)] + 1e-12)));
  if (Number.isNaN(loss)) throw new ExovetError("input", "Training diverged. Try a lower learning rate.");
  const { f1 } = binaryMetrics(
    val.map(({ label }) => label === "PC"),
    chances.map(([planet]) => planet),
  );
  return { loss, f1: f1 ?? 0 };
}

function checkpointPath({ network, settings, seed, dataId, initial, checkpointFolder }: Job): string {
  // The plateau schedule does not depend on the cap, so a run can go on under a higher one.
  const decisive = settings.schedule === "plateau" ? { ...settings, epochs: 0 } : settings;
  const identity = [network.recipe, decisive, seed, dataId, initial && sha256(initial)];
  return join(checkpointFolder, `${sha256(JSON.stringify(identity)).slice(0, 16)}.checkpoint`);
}

/** Trains one network, or carries on from the checkpoint that the same job wrote after its last whole epoch. */
export function fit(job: Job): Fitted {
  const { settings } = job;
  const path = checkpointPath(job);
  let state = loadCheckpoint<State>(path);
  if (!state || state.history.length > settings.epochs) {
    const weights = job.initial ?? initialWeights(job.network, new Random(job.seed));
    state = { weights, history: [], optimiser: startOptimiser(weights) };
  }
  const { optimiser, history } = state;
  while (!isFinished(settings, history)) {
    trainEpoch(job, optimiser, history);
    history.push(validate(job, optimiser.weights));
    if (keptEpoch(settings, history) === history.length - 1) state.weights = optimiser.weights.slice();
    saveCheckpoint(path, state);
  }
  return { network: job.network, weights: state.weights, history };
}
