import type { Tensor, Tensor4D } from "@tensorflow/tfjs-node-gpu";
import type { Affine, Layers, Weight } from "./network.ts";
import { int64Scalar, loadTensorFlow, nativeOp } from "./tensorflow.ts";

export interface Dropout {
  lstm: number;
  head: number;
  nextSeed(): number;
}

const FLOAT = { T: "float32" } as const;

type Gradient = (outputGradient: Tensor, saved: Tensor[]) => Tensor[];

/** An operation with its own gradient. TensorFlow.js builds these from many small ones, at several times the cost. */
function fused(inputs: Tensor[], forward: () => { value: Tensor; saved: Tensor[] }, gradFunc: Gradient): Tensor {
  return loadTensorFlow().customGrad((...args) => {
    const { value, saved } = forward();
    (args.at(-1) as (tensors: Tensor[]) => void)(saved);
    return { value, gradFunc };
  })(...inputs);
}

function addBias(input: Tensor, bias: Tensor, activation?: "relu" | "tanh"): Tensor {
  return fused(
    [input, bias],
    () => {
      const [sum] = nativeOp("BiasAdd", FLOAT, [input, bias]);
      const value = activation ? sum[activation]() : sum;
      return { value, saved: [value] };
    },
    (outer, [value]) => {
      let inner = outer;
      if (activation === "relu") [inner] = nativeOp("ReluGrad", FLOAT, [outer, value]);
      if (activation === "tanh") [inner] = nativeOp("TanhGrad", FLOAT, [value, outer]);
      return [inner, ...nativeOp("BiasAddGrad", FLOAT, [inner])];
    },
  );
}

function lstm(steps: Tensor, kernel: Tensor, bias: Tensor): Tensor {
  const tf = loadTensorFlow();
  const [length, rows] = steps.shape;
  const units = bias.size / 4;
  const attributes = { ...FLOAT, use_peephole: false };
  const operands = (steps: Tensor, kernel: Tensor, bias: Tensor): unknown[] => {
    const [state, peephole] = [tf.zeros([rows, units]), tf.zeros([units])];
    return [int64Scalar(length), steps, state, state, kernel, peephole, peephole, peephole, bias];
  };
  return fused(
    [steps, kernel, bias],
    () => {
      const gates = nativeOp("BlockLSTMV2", attributes, operands(steps, kernel, bias), 7);
      return { value: gates[6], saved: [steps, kernel, bias, ...gates] };
    },
    (outer, [steps, kernel, bias, ...gates]) => {
      const all = [...operands(steps, kernel, bias), ...gates, tf.zerosLike(outer), outer];
      const gradients = nativeOp("BlockLSTMGradV2", attributes, all, 8);
      return [gradients[0], gradients[3], gradients[7]];
    },
  );
}

/** The network's layers in TensorFlow. Without `dropout` they are as in scoring. */
export function tfLayers(tensorOf: (weight: Weight) => Tensor, dropout?: Dropout): Layers<Tensor> {
  const tf = loadTensorFlow();
  const recur = (steps: Tensor, { kernel, bias }: Affine): Tensor => lstm(steps, tensorOf(kernel), tensorOf(bias));
  return {
    convolve(input, convolutions, poolSize) {
      let image = input.transpose([0, 2, 1]).expandDims<Tensor4D>(1);
      for (const { kernel, bias } of convolutions) {
        const filtered = tf.conv2d(image, tensorOf(kernel).expandDims<Tensor4D>(0), 1, "same");
        // Pooling commutes with the bias and ReLU, which then have half as much to do.
        image = addBias(tf.maxPool(filtered, [1, poolSize], [1, 2], "same"), tensorOf(bias), "relu") as Tensor4D;
      }
      return image.squeeze([1]).transpose([1, 0, 2]);
    },
    biLstm: (steps, forward, backward) =>
      tf.concat([recur(steps, forward), recur(steps.reverse(0), backward).reverse(0)], 2),
    dense(input, { kernel, bias }, activation) {
      const product = input.reshape([-1, kernel.shape[0]]).matMul(tensorOf(kernel));
      return addBias(product, tensorOf(bias), activation).reshape([...input.shape.slice(0, -1), bias.size]);
    },
    softmaxOverTime: (steps) => steps.squeeze([2]).transpose().softmax().transpose().expandDims(2),
    weightedSum: (steps, weights) => steps.mul(weights).sum(0),
    meanOverTime: (steps) => steps.mean(0),
    flatten: (steps) => steps.transpose([1, 0, 2]).reshape([steps.shape[1] as number, -1]),
    concat: (parts) => tf.concat(parts, parts[0].rank - 1),
    dropout(input, place) {
      if (!dropout?.[place]) return input;
      // An LSTM drops the same inputs at every step. `tf.dropout` would draw its numbers in JavaScript, slowly.
      const shape = tf.tensor1d(input.shape.slice(-2), "int32");
      const seed = tf.tensor1d([dropout.nextSeed(), 0], "int32");
      const types = { dtype: "float32", T: "int32", Tseed: "int32" } as const;
      const [uniform] = nativeOp("StatelessRandomUniform", types, [shape, seed]);
      const kept = 1 - dropout[place];
      return input.mul(uniform.add(kept).floor().div(kept));
    },
  };
}
