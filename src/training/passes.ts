import type { Tensor } from "@tensorflow/tfjs-node-gpu";
import { type Inputs, inputShapes, joinArrays, joinRows } from "../classifier/inputs.ts";
import { softmax } from "../stats/metrics.ts";
import { CLASS_COUNT, type Network, valuesOf } from "./network.ts";
import { loadTensorFlow } from "./tensorflow.ts";
import { type Dropout, tfLayers } from "./tf-layers.ts";

const BATCH_ROWS = 128;

function weightTensors(network: Network, weights: Float32Array): Tensor[] {
  return network.weights.map((weight) => loadTensorFlow().tensor(valuesOf(weight, weights), weight.shape));
}

function logitsTensor(network: Network, tensors: Tensor[], rows: Inputs[], dropout?: Dropout): Tensor {
  const joined = joinRows(rows);
  const inputs = inputShapes(network.recipe).map(([name, shape]) => [
    name,
    loadTensorFlow().tensor(joined[name], [rows.length, ...shape]),
  ]);
  const layers = tfLayers((weight) => tensors[network.weights.indexOf(weight)], dropout);
  return network.run(layers, Object.fromEntries(inputs)).logits;
}

/** Each row's logits, from TensorFlow. */
export function logitsOf(network: Network, weights: Float32Array, rows: Inputs[]): number[][] {
  const tf = loadTensorFlow();
  const logits: number[][] = [];
  tf.tidy(() => {
    const tensors = weightTensors(network, weights);
    for (let first = 0; first < rows.length; first += BATCH_ROWS) {
      const batch = rows.slice(first, first + BATCH_ROWS);
      logits.push(...tf.tidy(() => logitsTensor(network, tensors, batch).arraySync() as number[][]));
    }
  });
  return logits;
}

/** Each row's class probabilities, before calibration. */
export function chancesOf(network: Network, weights: Float32Array, rows: Inputs[]): number[][] {
  return logitsOf(network, weights, rows).map((logits) => softmax(logits.slice(0, CLASS_COUNT)));
}

/** The gradient of a loss with respect to the weights, given its slope with respect to each row's logits. */
export function gradientOf(
  network: Network,
  weights: Float32Array,
  rows: Inputs[],
  dropout: Dropout,
  slopeOf: (logits: number[], row: number) => number[],
): Float32Array {
  const tf = loadTensorFlow();
  const gradients = tf.tidy(() =>
    tf.grads((...tensors) => {
      const logits = logitsTensor(network, tensors, rows, dropout);
      return logits.mul(tf.tensor2d((logits.arraySync() as number[][]).map(slopeOf))).sum();
    })(weightTensors(network, weights)),
  );
  // Read outside `tidy`, which would search a returned array for tensors, one number at a time.
  const gradient = joinArrays(gradients.map((tensor) => tensor.dataSync() as Float32Array));
  tf.dispose(gradients);
  return gradient;
}
