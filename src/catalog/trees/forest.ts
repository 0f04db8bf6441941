import { kernel } from "../../base/addon.ts";
import { softmax } from "../../stats/metrics.ts";
import { indices, rowOf } from "../arrays.ts";

/** Boosted trees as flat arrays: see native/core/catalog/forest.h. Each output is one class's margin. */
export interface Forest {
  features: number;
  outputs: number;
  roots: Int32Array;
  left: Int32Array;
  value: Float32Array;
  cover: Float32Array;
  feature: Uint8Array;
  missingLeft: Uint8Array;
}

/** A row's terms and the expected margin sum to its margin. */
export interface Terms {
  /** [outputs][features][rows] */
  terms: Float64Array;
  expected: Float64Array;
}

export interface ForestShape {
  trees: number;
  nodes: number;
}

/** `rows` is [features][rows] throughout, with NaN for a missing value. */
type Job = { forest: Forest; rows: Float32Array; threads: number };

const forestMargins = kernel<Job, { margins: Float64Array }>("forestMargins");
const forestTerms = kernel<Job & { method: "shap" | "path" }, Terms>("forestTerms");

/** [outputs][rows] */
export function marginsOf(forest: Forest, rows: Float32Array, threads = 1): Float64Array {
  return forestMargins({ forest, rows, threads }).margins;
}

/** [rows][classes] */
export function probabilitiesOf(forest: Forest, rows: Float32Array, threads = 1): number[][] {
  const margins = marginsOf(forest, rows, threads);
  return indices(rows.length / forest.features).map((row) => softmax(rowOf(margins, row, forest.outputs)));
}

export function shapTerms(forest: Forest, rows: Float32Array, threads = 1): Terms {
  return forestTerms({ forest, rows, threads, method: "shap" });
}

export function pathTerms(forest: Forest, rows: Float32Array): Terms {
  return forestTerms({ forest, rows, threads: 1, method: "path" });
}

/** One row's terms for one output, by feature. */
export function termsOfRow({ features, outputs }: Forest, { terms }: Terms, output: number, row: number): number[] {
  const size = terms.length / outputs;
  return rowOf(terms.subarray(output * size, (output + 1) * size), row, features);
}

export function packForest({ roots, left, value, cover, feature, missingLeft }: Forest): Buffer {
  const arrays = [roots, left, value, cover, feature, missingLeft];
  return Buffer.concat(arrays.map((array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength)));
}

export function packedSize({ trees, nodes }: ForestShape): number {
  return 4 * trees + 14 * nodes;
}

export function unpackForest(
  bytes: Uint8Array,
  { trees, nodes }: ForestShape,
  features: number,
  outputs: number,
): Forest {
  // A copy starts on a boundary that every array type accepts.
  const { buffer } = new Uint8Array(bytes);
  const after = (bytesPerNode: number): number => 4 * trees + bytesPerNode * nodes;
  return {
    features,
    outputs,
    roots: new Int32Array(buffer, 0, trees),
    left: new Int32Array(buffer, after(0), nodes),
    value: new Float32Array(buffer, after(4), nodes),
    cover: new Float32Array(buffer, after(8), nodes),
    feature: new Uint8Array(buffer, after(12), nodes),
    missingLeft: new Uint8Array(buffer, after(13), nodes),
  };
}
