import { availableParallelism } from "node:os";
import { kernel } from "./addon.ts";
import { ExovetError, messageOf } from "./errors.ts";

export const BACKENDS = ["auto", "cpu", "cuda"] as const;
export type Backend = (typeof BACKENDS)[number];

export type GpuStatus = { name: string } | { problem: string };

const gpuDevice = kernel<object, { name: string }>("gpuDevice");

/** Starting CUDA takes about this long, so a job must be slower than that on the CPU to gain by it. */
const GPU_START_MS = 300;
/** Once it runs, a call still costs a launch and two copies. */
const GPU_CALL_MS = 2;

let status: GpuStatus | undefined;

/** Starts CUDA on the first call. */
export function gpuStatus(): GpuStatus {
  try {
    status ??= gpuDevice({});
  } catch (error) {
    if (!isGpuFailure(error)) throw error;
    status = { problem: messageOf(error) };
  }
  return status;
}

const isGpuFailure = (error: unknown): boolean => messageOf(error).startsWith("CUDA: ");

/** Decides where each kernel of one job runs, and remembers what really ran. */
export class Compute {
  readonly threads: number;
  readonly warnings: string[] = [];
  readonly #probe: () => GpuStatus;
  #backend: Backend;
  #hasUsedGpu = false;
  #savableMs = 0;

  /** `probe` says whether there is a GPU. */
  constructor(
    { backend = "auto", threads = availableParallelism() }: { backend?: Backend; threads?: number } = {},
    probe: () => GpuStatus = gpuStatus,
  ) {
    this.#backend = backend;
    this.#probe = probe;
    this.threads = threads;
    const found = backend === "cuda" ? probe() : null;
    if (found && "problem" in found) {
      throw new ExovetError("environment", `There is no usable GPU (${found.problem}). Use the auto or cpu back end.`);
    }
  }

  get ranOn(): "cpu" | "cuda" {
    return this.#hasUsedGpu ? "cuda" : "cpu";
  }

  /** `savableMs` is roughly what the GPU would save: 0 for a kernel that the transfers would outweigh. */
  run<Result>(savableMs: number, job: (onGpu: boolean) => Result): Result {
    if (!this.#wantsGpu(savableMs)) return job(false);
    try {
      const result = job(true);
      this.#hasUsedGpu = true;
      return result;
    } catch (cause) {
      if (!isGpuFailure(cause)) throw cause;
      const failure = `The GPU failed (${messageOf(cause)})`;
      if (this.#backend === "cuda")
        throw new ExovetError("environment", `${failure}. Use the auto or cpu back end.`, { cause });
      this.#backend = "cpu";
      this.warnings.push(`${failure}, so the job finished on the CPU.`);
      return job(false);
    }
  }

  #wantsGpu(savableMs: number): boolean {
    if (this.#backend !== "auto") return this.#backend === "cuda";
    if (savableMs < GPU_CALL_MS) return false;
    this.#savableMs += savableMs;
    return (status !== undefined || this.#savableMs > GPU_START_MS) && "name" in this.#probe();
  }
}

/** For a caller with no choice to offer. */
export const ON_ONE_CORE: Compute = new Compute({ backend: "cpu", threads: 1 });
