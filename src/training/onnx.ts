import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import {
  ModelProtoSchema,
  type NodeProtoSchema,
  type TensorProtoSchema,
  AttributeProto_AttributeType as Type,
} from "onnx-buf";
import { inputShapes, joinArrays } from "../classifier/inputs.ts";
import { type Affine, type Layers, type Network, valuesOf } from "./network.ts";

type Attributes = Record<string, number | number[] | string>;

const FLOAT = 1;
const INT64 = 7;
/** Where ONNX's gates (i o f c) lie among TensorFlow's (i f c o). */
const GATE_ORDER = [0, 3, 1, 2];

function encodeAttribute([name, value]: [string, Attributes[string]]): object {
  if (typeof value === "string") return { name, type: Type.STRING, s: Buffer.from(value) };
  if (typeof value === "number") return { name, type: Type.INT, i: BigInt(value) };
  return { name, type: Type.INTS, ints: value.map(BigInt) };
}

/** A side is a size, or a name where it varies. */
function describeTensor(name: string, shape: (number | string)[]): object {
  const dim = shape.map((side) => ({
    value: typeof side === "string" ? { case: "dimParam", value: side } : { case: "dimValue", value: BigInt(side) },
  }));
  return { name, type: { value: { case: "tensorType", value: { elemType: FLOAT, shape: { dim } } } } };
}

/** The network's layers as ONNX nodes. A node is the name of its output. */
class Graph implements Layers<string> {
  readonly node: MessageInitShape<typeof NodeProtoSchema>[] = [];
  readonly initializer: MessageInitShape<typeof TensorProtoSchema>[] = [];
  readonly #weights: Float32Array;

  constructor(weights: Float32Array) {
    this.#weights = weights;
  }

  convolve(input: string, convolutions: Affine[], poolSize: number): string {
    let image = input;
    for (const { kernel, bias } of convolutions) {
      const [taps, inputs, outputs] = kernel.shape;
      const values = valuesOf(kernel, this.#weights);
      const reordered = values.map((_, at) => {
        const [output, channel, tap] = [Math.floor(at / taps / inputs), Math.floor(at / taps) % inputs, at % taps];
        return values[(tap * inputs + channel) * outputs + output];
      });
      const filters = this.#constant(reordered, [outputs, inputs, taps]);
      image = this.#add("Conv", [image, filters, this.#weight(bias)], { auto_pad: "SAME_UPPER" });
      image = this.#add("MaxPool", [image], { kernel_shape: [poolSize], strides: [2], auto_pad: "SAME_UPPER" });
      image = this.#add("Relu", [image]);
    }
    return this.#add("Transpose", [image], { perm: [2, 0, 1] });
  }

  biLstm(steps: string, forward: Affine, backward: Affine): string {
    const [height, gates] = forward.kernel.shape;
    const units = gates / 4;
    const transposed = (values: Float32Array, firstRow: number, rows: number): Float32Array =>
      Float32Array.from({ length: gates * rows }, (_, at) => {
        const gate = Math.floor(at / rows);
        return values[(firstRow + (at % rows)) * gates + GATE_ORDER[Math.floor(gate / units)] * units + (gate % units)];
      });
    const kernels = (firstRow: number, rows: number): string => {
      const both = [forward, backward].map(({ kernel }) => transposed(valuesOf(kernel, this.#weights), firstRow, rows));
      return this.#constant(joinArrays(both), [2, gates, rows]);
    };
    const biases = [forward, backward].flatMap(({ bias }) => [
      transposed(valuesOf(bias, this.#weights), 0, 1),
      new Float32Array(gates),
    ]);
    const operands = [kernels(0, height - units), kernels(height - units, units)];
    const states = this.#add("LSTM", [steps, ...operands, this.#constant(joinArrays(biases), [2, 2 * gates])], {
      direction: "bidirectional",
      hidden_size: units,
    });
    const byRow = this.#add("Transpose", [states], { perm: [0, 2, 1, 3] });
    return this.#add("Reshape", [byRow, this.#integers([0, 0, 2 * units])]);
  }

  dense(input: string, { kernel, bias }: Affine, activation?: "relu" | "tanh"): string {
    const sum = this.#add("Add", [this.#add("MatMul", [input, this.#weight(kernel)]), this.#weight(bias)]);
    return activation ? this.#add({ relu: "Relu", tanh: "Tanh" }[activation], [sum]) : sum;
  }

  softmaxOverTime(steps: string): string {
    return this.#add("Softmax", [steps], { axis: 0 });
  }

  weightedSum(steps: string, weights: string): string {
    return this.#add("ReduceSum", [this.#add("Mul", [steps, weights]), this.#integers([0])], { keepdims: 0 });
  }

  meanOverTime(steps: string): string {
    return this.#add("ReduceMean", [steps], { axes: [0], keepdims: 0 });
  }

  flatten(steps: string): string {
    return this.#add("Flatten", [this.#add("Transpose", [steps], { perm: [1, 0, 2] })]);
  }

  concat(parts: string[]): string {
    return this.#add("Concat", parts, { axis: -1 });
  }

  dropout(input: string): string {
    return input;
  }

  /** Gives a node's output a public name. */
  expose(node: string, name: string, shape: (number | string)[]): object {
    this.#add("Identity", [node], {}, name);
    return describeTensor(name, shape);
  }

  #add(opType: string, input: string[], attributes: Attributes = {}, output = `${opType}${this.node.length}`): string {
    this.node.push({ opType, input, output: [output], attribute: Object.entries(attributes).map(encodeAttribute) });
    return output;
  }

  #weight(weight: Affine["kernel"]): string {
    return this.#constant(valuesOf(weight, this.#weights), weight.shape);
  }

  #integers(values: number[]): string {
    return this.#constant(BigInt64Array.from(values, BigInt), [values.length]);
  }

  #constant(values: Float32Array | BigInt64Array, shape: number[]): string {
    const name = `constant${this.initializer.length}`;
    const rawData = new Uint8Array(values.slice().buffer);
    const dataType = values instanceof Float32Array ? FLOAT : INT64;
    this.initializer.push({ name, dataType, dims: shape.map(BigInt), rawData });
    return name;
  }
}

export function toOnnx(network: Network, weights: Float32Array): Uint8Array {
  const graph = new Graph(weights);
  const shapes = inputShapes(network.recipe);
  const { logits, attention } = network.run(graph, Object.fromEntries(shapes.map(([name]) => [name, name])));
  const output = [
    graph.expose(logits, "logits", ["rows", network.isStudent ? 4 : 3]),
    ...Object.entries(attention).map(([name, node]) =>
      graph.expose(node, `${name}Attention`, [`${name}Steps`, "rows", 1]),
    ),
  ];
  const input = shapes.map(([name, shape]) => describeTensor(name, ["rows", ...shape]));
  const model = create(ModelProtoSchema, {
    irVersion: 8n,
    producerName: "exovet-fast",
    opsetImport: [{ domain: "", version: 17n }],
    graph: { name: "classifier", node: graph.node, initializer: graph.initializer, input, output },
  });
  return toBinary(ModelProtoSchema, model);
}

function floatConstants(onnx: Uint8Array): Float32Array {
  const constants = fromBinary(ModelProtoSchema, onnx).graph?.initializer ?? [];
  const floats = constants.filter(({ dataType }) => dataType === FLOAT);
  return joinArrays(floats.map(({ rawData }) => new Float32Array(new Uint8Array(rawData).buffer)));
}

/** Undoes `toOnnx`. Exporting the numbers 1, 2, 3… as weights shows where each one went. */
export function weightsFromOnnx(network: Network, onnx: Uint8Array): Float32Array {
  const weights = new Float32Array(network.parameterCount);
  const numbered = weights.map((_, at) => at + 1);
  const values = floatConstants(onnx);
  floatConstants(toOnnx(network, numbered)).forEach((number, at) => {
    if (number > 0) weights[number - 1] = values[at];
  });
  return weights;
}
