import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type * as Ort from "onnxruntime-common";
import type { Backend } from "../base/compute.ts";
import { ExovetError, messageOf } from "../base/errors.ts";
import { requireModule } from "../base/package.ts";

export type Provider = "cpu" | "cuda";

export interface Session {
  provider: Provider;
  run(inputs: Record<string, { data: Float32Array; dims: number[] }>): Promise<Record<string, Float32Array>>;
}

const CUDA_CAPABLE = "onnxruntime-node";
/** It starts in two thirds of the other's time, and always installs. */
const CPU_ONLY = "onnxruntime-node-cpu";

let loaded: { name: string; runtime: typeof Ort } | undefined;

/** Undefined where npm left this optional package out. */
export function cudaRuntimeFolder(): string | undefined {
  try {
    return join(dirname(requireModule.resolve(CUDA_CAPABLE)), "..");
  } catch {
    return undefined;
  }
}

export function hasCudaProvider(): boolean {
  const folder = cudaRuntimeFolder();
  const library = join("bin/napi-v6", process.platform, process.arch, "libonnxruntime_providers_cuda.so");
  return folder !== undefined && existsSync(join(folder, library));
}

/** The two runtimes cannot share a process, so the first that is asked for stays. */
export function loadRuntime(name: string = CPU_ONLY): { name: string; runtime: typeof Ort } {
  process.env.ORT_DISABLE_TELEMETRY = "1";
  try {
    loaded ??= { name, runtime: requireModule(name) as typeof Ort };
    return loaded;
  } catch (cause) {
    const reason = messageOf(cause).split("\n")[0];
    throw new ExovetError("environment", `ONNX Runtime did not load (${reason}). Install exovet-fast again.`, {
      cause,
    });
  }
}

/** A row takes a CPU under 0.1 ms, which a GPU cannot beat, so CUDA runs only where it is asked for and installed. */
export async function openSession(network: Uint8Array, backend: Backend): Promise<Session> {
  const wantsCuda = backend === "cuda" && hasCudaProvider();
  const { name, runtime } = loadRuntime(wantsCuda ? CUDA_CAPABLE : CPU_ONLY);
  const provider = wantsCuda && name === CUDA_CAPABLE ? "cuda" : "cpu";
  const session = await runtime.InferenceSession.create(network, {
    executionProviders: [provider],
    intraOpNumThreads: 1,
    interOpNumThreads: 1,
    // Optimising adds up to 12 ms to the start, and gains nothing on a network this small.
    graphOptimizationLevel: "disabled",
    logSeverityLevel: 4,
  }).catch((cause) => {
    const where = provider.toUpperCase();
    throw new ExovetError("environment", `ONNX Runtime could not start on ${where}: ${messageOf(cause)}`, { cause });
  });
  return {
    provider,
    async run(inputs) {
      const feeds = Object.entries(inputs).map(([name, { data, dims }]) => [
        name,
        new runtime.Tensor("float32", data, dims),
      ]);
      const outputs = Object.entries(await session.run(Object.fromEntries(feeds)));
      return Object.fromEntries(outputs.map(([name, tensor]) => [name, tensor.data as Float32Array]));
    },
  };
}
