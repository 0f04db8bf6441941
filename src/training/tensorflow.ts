import type * as Tf from "@tensorflow/tfjs-node-gpu";
import { ExovetError } from "../base/errors.ts";
import { requireModule } from "../base/package.ts";
import { tfjsFolder } from "./install-tensorflow.ts";

export type TensorFlow = typeof Tf;

let loaded: TensorFlow | undefined;
const folder = tfjsFolder();

export function loadTensorFlow(): TensorFlow {
  if (loaded) return loaded;
  process.env.TF_CPP_MIN_LOG_LEVEL ??= "3";
  // One thread makes a seed repeatable, and networks this small gain little from more.
  process.env.TF_NUM_INTRAOP_THREADS ??= "1";
  process.env.TF_NUM_INTEROP_THREADS ??= "1";
  // TensorFlow.js still calls two functions that Node 23 removed.
  const util = requireModule("node:util") as Record<string, unknown>;
  util.isNullOrUndefined ??= (value: unknown) => value === null || value === undefined;
  util.isArray ??= Array.isArray;
  try {
    loaded = requireModule(folder) as TensorFlow;
  } catch (cause) {
    const advice = "TensorFlow is not ready. Add it with: exovet-fast setup tensorflow";
    throw new ExovetError("environment", advice, { cause });
  }
  loaded.enableProdMode();
  return loaded;
}

/** The internals of the native back end, which are why the package's version is pinned. */
interface NativeBackend {
  binding: { TF_ATTR_TYPE: number; TF_ATTR_BOOL: number; TF_FLOAT: number; TF_INT32: number; TF_Version: string };
  isUsingGpuDevice: boolean;
  executeMultipleOutputs(name: string, attributes: object[], inputs: unknown[], outputs: number): Tf.Tensor[];
}

export function nativeBackend(): NativeBackend {
  return loadTensorFlow().backend() as unknown as NativeBackend;
}

/** Runs an operation of libtensorflow that TensorFlow.js does not offer. */
export function nativeOp(
  name: string,
  attributes: Record<string, boolean | "float32" | "int32">,
  inputs: unknown[],
  outputs = 1,
): Tf.Tensor[] {
  const backend = nativeBackend();
  const { TF_ATTR_BOOL, TF_ATTR_TYPE, TF_FLOAT, TF_INT32 } = backend.binding;
  const encoded = Object.entries(attributes).map(([name, value]) =>
    typeof value === "boolean"
      ? { name, type: TF_ATTR_BOOL, value }
      : { name, type: TF_ATTR_TYPE, value: value === "float32" ? TF_FLOAT : TF_INT32 },
  );
  return backend.executeMultipleOutputs(name, encoded, inputs, outputs);
}

export function int64Scalar(value: number): unknown {
  const { Int64Scalar } = requireModule(`${folder}/dist/int64_tensors`);
  return new Int64Scalar(value);
}
