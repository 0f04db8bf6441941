import * as z from "zod";
import { BRANCHES, type Branch, type InputName, inputShapes } from "../classifier/inputs.ts";
import type { Recipe } from "../classifier/recipe.ts";

const size = z.int().positive();

const branchSchema = z.object({
  /** Each is followed by ReLU and a max pool that halves the length. */
  convolutions: z.array(z.object({ filters: size, kernel: size })),
  /** Units per direction of each bidirectional layer. */
  lstms: z.array(size),
  /** How the steps become one vector. */
  summary: z.enum(["attention", "mean", "flatten"]),
});

export const architectureSchema = z.object({
  global: branchSchema,
  local: branchSchema,
  /** Whether the local branch uses the global one's convolution weights. */
  sharesConvolutions: z.boolean(),
  /** Whether the convolutions' features pass round the LSTMs too, which ties each step to its own phase. */
  bypassesLstms: z.boolean().default(false),
  poolSize: size,
  attentionUnits: size,
  scalarUnits: z.array(size),
  headUnits: z.array(size),
});

export type Architecture = z.infer<typeof architectureSchema>;

/** A tensor's place in the one array that holds all of a network's weights. */
export interface Weight {
  shape: number[];
  offset: number;
  size: number;
  role: "kernel" | "bias" | "lstm-bias";
}

export interface Affine {
  /** [inputs, outputs], after the taps for a convolution. An LSTM's is [inputs + units, gates i f c o]. */
  kernel: Weight;
  bias: Weight;
}

/**
 * What a back end must offer. The network is written once over it, so TensorFlow and ONNX cannot drift apart.
 * Steps are [time, rows, width], and vectors are [rows, width].
 */
export interface Layers<Node> {
  /** From [rows, channels, bins] to steps. */
  convolve(input: Node, convolutions: Affine[], poolSize: number): Node;
  biLstm(steps: Node, forward: Affine, backward: Affine): Node;
  dense(input: Node, affine: Affine, activation?: "relu" | "tanh"): Node;
  softmaxOverTime(steps: Node): Node;
  weightedSum(steps: Node, weights: Node): Node;
  meanOverTime(steps: Node): Node;
  flatten(steps: Node): Node;
  /** Side by side. */
  concat(parts: Node[]): Node;
  dropout(input: Node, place: "lstm" | "head"): Node;
}

export interface Outputs<Node> {
  logits: Node;
  /** [time, rows, 1] for each branch that has attention. */
  attention: Partial<Record<Branch, Node>>;
}

interface BranchWeights {
  convolutions: Affine[];
  lstms: [Affine, Affine][];
  attention?: [Affine, Affine];
  width: number;
}

export const CLASS_COUNT = 3;

export class Network {
  readonly weights: Weight[] = [];
  parameterCount = 0;
  readonly #branches: Record<Branch, BranchWeights>;
  readonly #scalars: Affine[];
  readonly #head: Affine[];
  readonly #logits: Affine;
  readonly #spread?: Affine;

  constructor(
    readonly architecture: Architecture,
    readonly recipe: Recipe,
    /** Whether a fourth output follows the classes, for the spread of its teachers. */
    readonly isStudent = false,
  ) {
    const global = this.#addBranch("global");
    const local = this.#addBranch("local", architecture.sharesConvolutions ? global.convolutions : undefined);
    this.#branches = { global, local };
    const scalarCount = new Map(inputShapes(recipe)).get("scalars")?.[0] ?? 0;
    this.#scalars = this.#addStack(scalarCount, architecture.scalarUnits);
    const width = global.width + local.width + (architecture.scalarUnits.at(-1) ?? scalarCount);
    this.#head = this.#addStack(width, architecture.headUnits);
    this.#logits = this.#addAffine([architecture.headUnits.at(-1) ?? width, CLASS_COUNT]);
    // Last, so that a student's other weights lie where a teacher's do.
    if (isStudent) this.#spread = this.#addAffine([this.#logits.kernel.shape[0], 1]);
  }

  run<Node>(layers: Layers<Node>, inputs: Partial<Record<InputName, Node>>): Outputs<Node> {
    const attention: Outputs<Node>["attention"] = {};
    const vectors = BRANCHES.map((name) => {
      const branch = this.#branches[name];
      const features = layers.convolve(inputs[name] as Node, branch.convolutions, this.architecture.poolSize);
      let steps = features;
      for (const [forward, backward] of branch.lstms) {
        steps = layers.biLstm(layers.dropout(steps, "lstm"), forward, backward);
      }
      if (this.architecture.bypassesLstms) steps = layers.concat([steps, features]);
      if (!branch.attention) {
        return this.architecture[name].summary === "mean" ? layers.meanOverTime(steps) : layers.flatten(steps);
      }
      const [project, score] = branch.attention;
      attention[name] = layers.softmaxOverTime(layers.dense(layers.dense(steps, project, "tanh"), score));
      return layers.weightedSum(steps, attention[name]);
    });
    const rectify = (input: Node, affine: Affine): Node => layers.dense(input, affine, "relu");
    if (inputs.scalars) vectors.push(this.#scalars.reduce(rectify, inputs.scalars));
    const features = this.#head.reduce(
      (input, affine) => layers.dropout(rectify(input, affine), "head"),
      layers.concat(vectors),
    );
    const logits = layers.dense(features, this.#logits);
    return { logits: this.#spread ? layers.concat([logits, layers.dense(features, this.#spread)]) : logits, attention };
  }

  convolutionsOf(branch: Branch): Affine[] {
    return this.#branches[branch].convolutions;
  }

  #addBranch(name: Branch, sharedConvolutions?: Affine[]): BranchWeights {
    const plan = this.architecture[name];
    let width = this.recipe[name].channels.length;
    const convolutions = plan.convolutions.map(({ filters, kernel }, layer) => {
      const affine = sharedConvolutions?.[layer] ?? this.#addAffine([kernel, width, filters]);
      width = filters;
      return affine;
    });
    const bypassWidth = this.architecture.bypassesLstms ? width : 0;
    const lstms = plan.lstms.map((units): [Affine, Affine] => {
      const shape = [width + units, 4 * units];
      width = 2 * units;
      return [this.#addAffine(shape, "lstm-bias"), this.#addAffine(shape, "lstm-bias")];
    });
    width += bypassWidth;
    if (plan.summary === "flatten") width *= Math.ceil(this.recipe[name].bins / 2 ** convolutions.length);
    if (plan.summary !== "attention") return { convolutions, lstms, width };
    const [project, score] = this.#addStack(width, [this.architecture.attentionUnits, 1]);
    return { convolutions, lstms, width, attention: [project, score] };
  }

  #addStack(inputs: number, units: number[]): Affine[] {
    return units.map((outputs, layer) => this.#addAffine([units[layer - 1] ?? inputs, outputs]));
  }

  #addAffine(shape: number[], biasRole: Weight["role"] = "bias"): Affine {
    return { kernel: this.#addWeight(shape, "kernel"), bias: this.#addWeight(shape.slice(-1), biasRole) };
  }

  #addWeight(shape: number[], role: Weight["role"]): Weight {
    const weight = { shape, role, offset: this.parameterCount, size: shape.reduce((product, side) => product * side) };
    this.weights.push(weight);
    this.parameterCount += weight.size;
    return weight;
  }
}

export function valuesOf(weight: Weight, all: Float32Array): Float32Array {
  return all.subarray(weight.offset, weight.offset + weight.size);
}
