import type { Random } from "../base/random.ts";
import { type Network, valuesOf } from "./network.ts";
import type { Settings } from "./settings.ts";

/** Adam's state. It lives outside TensorFlow, where a step is one loop and a checkpoint is a copy. */
export interface Optimiser {
  weights: Float32Array;
  means: Float32Array;
  squares: Float32Array;
  steps: number;
}

const [BETA1, BETA2, EPSILON] = [0.9, 0.999, 1e-8];
const MAX_GRADIENT_NORM = 1;
/** Processors are many times slower on subnormal numbers, towards which unused weights decay. */
const NEGLIGIBLE = 1e-12;

/** Glorot's uniform kernels and zero biases, with the forget gates open. */
export function initialWeights(network: Network, random: Random): Float32Array {
  const weights = new Float32Array(network.parameterCount);
  for (const weight of network.weights) {
    const values = valuesOf(weight, weights);
    if (weight.role === "lstm-bias") values.fill(1, weight.size / 4, weight.size / 2);
    if (weight.role !== "kernel") continue;
    const [inputs, outputs] = weight.shape.slice(-2);
    const limit = Math.sqrt(6 / (weight.size / inputs + weight.size / outputs));
    for (let at = 0; at < values.length; at++) values[at] = random.uniform(-limit, limit);
  }
  return weights;
}

export function startOptimiser(weights: Float32Array): Optimiser {
  const zeros = (): Float32Array => new Float32Array(weights.length);
  return { weights: weights.slice(), means: zeros(), squares: zeros(), steps: 0 };
}

/** One step of Adam on the gradient plus the L2 penalty's, clipped in norm. It overwrites the gradient. */
export function descend(
  optimiser: Optimiser,
  gradient: Float32Array,
  learningRate: number,
  { l2, weightDecay }: Settings,
): void {
  const { weights, means, squares } = optimiser;
  let squaredNorm = 0;
  for (let at = 0; at < weights.length; at++) {
    gradient[at] += 2 * l2 * weights[at];
    squaredNorm += gradient[at] * gradient[at];
  }
  const clip = Math.min(1, MAX_GRADIENT_NORM / Math.sqrt(squaredNorm));
  const steps = ++optimiser.steps;
  const rate = (learningRate * Math.sqrt(1 - BETA2 ** steps)) / (1 - BETA1 ** steps);
  for (let at = 0; at < weights.length; at++) {
    const slope = gradient[at] * clip;
    const mean = BETA1 * means[at] + (1 - BETA1) * slope;
    const square = BETA2 * squares[at] + (1 - BETA2) * slope * slope;
    const weight = weights[at] * (1 - learningRate * weightDecay) - (rate * mean) / (Math.sqrt(square) + EPSILON);
    means[at] = mean;
    squares[at] = square;
    weights[at] = Math.abs(weight) < NEGLIGIBLE ? 0 : weight;
  }
}
