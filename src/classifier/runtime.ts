import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type * as Ort from "onnxruntime-common";
import { ExovetError, messageOf } from "../base/errors.ts";
import { requireModule } from "../base/package.ts";

export type Backend = "auto" | "cpu" | "cuda";
export type Provider = "cpu" | "cuda";

export interface Session {
  provider: Provider;
  run(inputs: Record<string, { data: Float32Array; dims: number[] }>): Promise<Record<string, Float32Array>>;
}

const CUDA_CAPABLE = "onnxruntime-node";
const CPU_ONLY = "onnxruntime-node-cpu";

export const CUDA_PROVIDER_ADVICE =
  "Add it with `ONNXRUNTIME_NODE_INSTALL=cuda12 node script/install.js` in the folder of onnxruntime-node; " +
  "it needs CUDA 12 and cuDNN.";

let runtime: typeof Ort | undefined;

/** Looks for the provider's file, which is far cheaper than a failed attempt to start it. */
export function hasCudaProvider(): boolean {
  try {
    const binaries = join(dirname(requireModule.resolve(CUDA_CAPABLE)), "../bin/napi-v6");
    return existsSync(join(binaries, process.platform, process.arch, "libonnxruntime_providers_cuda.so"));
  } catch {
    return false;
  }
}

/** The two runtimes cannot share a process. The CPU-only one starts in two thirds of the time, so it is the default. */
export function loadRuntime(): typeof Ort {
  if (runtime) return runtime;
  process.env.ORT_DISABLE_TELEMETRY = "1";
  const failures = [];
  for (const name of hasCudaProvider() ? [CUDA_CAPABLE, CPU_ONLY] : [CPU_ONLY, CUDA_CAPABLE]) {
    try {
      runtime = requireModule(name) as typeof Ort;
      return runtime;
    } catch (error) {
      failures.push(messageOf(error).split("\n")[0]);
    }
  }
  throw new ExovetError(
    "environment",
    `ONNX Runtime did not load (${failures.join("; ")}). Install exovet-fast again.`,
  );
}

async function startSession(network: Uint8Array, provider: Provider): Promise<Session> {
  const { InferenceSession, Tensor } = loadRuntime();
  const session = await InferenceSession.create(network, {
    executionProviders: [provider],
    intraOpNumThreads: 1,
    interOpNumThreads: 1,
    // Optimising adds up to 12 ms to the start, and gains nothing on a network this small.
    graphOptimizationLevel: "disabled",
    logSeverityLevel: 4,
  });
  return {
    provider,
    async run(inputs) {
      const feeds = Object.entries(inputs).map(([name, { data, dims }]) => [name, new Tensor("float32", data, dims)]);
      const outputs = Object.entries(await session.run(Object.fromEntries(feeds)));
      return Object.fromEntries(outputs.map(([name, tensor]) => [name, tensor.data as Float32Array]));
    },
  };
}

export async function openSession(network: Uint8Array, backend: Backend): Promise<Session> {
  if (backend === "cpu") return startSession(network, "cpu");
  if (!hasCudaProvider()) {
    if (backend === "auto") return startSession(network, "cpu");
    throw new ExovetError("environment", `ONNX Runtime's CUDA provider is not installed. ${CUDA_PROVIDER_ADVICE}`);
  }
  try {
    return await startSession(network, "cuda");
  } catch (cause) {
    if (backend === "auto") return startSession(network, "cpu");
    throw new ExovetError("environment", `ONNX Runtime could not start on CUDA: ${messageOf(cause)}`, { cause });
  }
}
