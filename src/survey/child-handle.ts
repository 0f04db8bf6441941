import { type ChildProcess, fork } from "node:child_process";
import { setPriority } from "node:os";
import { ExovetError } from "../base/errors.ts";
import { packagePath } from "../base/package.ts";
import { type Order, type Reply, SliceError } from "./task.ts";

/** The process died under its job, which may be no fault of the job's. */
export class CrashError extends ExovetError {
  constructor(cause: string) {
    super("environment", `The scoring process died (${cause}). The machine may be short of memory.`);
  }
}

function errorOf({ failure, message, stack }: Exclude<Reply, { output: unknown }>): Error {
  if (failure === "slice") return new SliceError();
  return failure === "fault" ? Object.assign(new Error(message), { stack }) : new ExovetError(failure, message);
}

/** The parent's end of one child process. */
export class Child {
  readonly #process: ChildProcess;
  #job: { resolve(output: unknown): void; reject(error: unknown): void } | null = null;
  isAlive = true;

  constructor(isBackground: boolean, onEnd: () => void) {
    this.#process = fork(packagePath("dist/src/survey/child.js"), {
      execArgv: [],
      serialization: "advanced",
      stdio: ["pipe", "ignore", "inherit", "ipc"],
    });
    const end = (cause: string): void => {
      this.kill(new CrashError(cause));
      onEnd();
    };
    this.#process.on("error", (error) => end(error.message));
    this.#process.on("exit", (code, signal) => end(signal ?? `exit code ${code}`));
    // A broken pipe means that the child is gone, which its exit reports.
    this.#process.stdin?.on("error", () => {});
    this.#process.on("message", (reply: Reply) =>
      "output" in reply ? this.#job?.resolve(reply.output) : this.#job?.reject(errorOf(reply)),
    );
    if (isBackground && this.#process.pid) lowerPriority(this.#process.pid);
  }

  run(order: Omit<Order, "bodyBytes">, body: readonly Uint8Array[] = []): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.#job = { resolve, reject };
      this.#process.send({ ...order, bodyBytes: body.reduce((sum, chunk) => sum + chunk.length, 0) });
      const { stdin } = this.#process;
      stdin?.cork();
      for (const chunk of body) stdin?.write(chunk);
      stdin?.uncork();
    });
  }

  /** The only way to stop native code. The job in hand fails with `reason`. */
  kill(reason: unknown): void {
    this.isAlive = false;
    this.#process.kill("SIGKILL");
    this.#job?.reject(reason);
  }
}

function lowerPriority(pid: number): void {
  try {
    setPriority(pid, 5);
  } catch {
    // It is lower than that already.
  }
}
