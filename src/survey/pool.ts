import { ExovetError } from "../base/errors.ts";
import { Child, CrashError } from "./child-handle.ts";
import { SliceError, type Task } from "./task.ts";
import type { Engine } from "./tasks/prepare.ts";
import { PREPARE } from "./tasks.ts";

export interface PoolOptions {
  size: number;
  engine: Engine;
  /** Whether its processes yield the cores to others. */
  isBackground?: boolean;
}

export interface RunOptions {
  body?: readonly Uint8Array[];
  /** Stops the job, waiting or running, which then fails with the signal's reason. */
  signal?: AbortSignal;
  /** A job that runs longer, or expects to, fails with a `SliceError`. */
  sliceMs?: number;
  /** A job that runs longer fails with a `TimeoutError`. Waiting does not count. */
  timeoutSeconds?: number;
}

export class TimeoutError extends ExovetError {
  constructor(seconds: number) {
    super("limit", `Scoring was stopped after ${seconds} s. --timeout allows longer.`);
  }
}

interface Waiter {
  resolve(child: Child): void;
  reject(error: unknown): void;
}

/** Child processes that run one job each, first come first served. They start as they are needed. */
export class Pool {
  readonly #options: PoolOptions;
  readonly #children = new Set<Child>();
  readonly #idle: Child[] = [];
  readonly #waiters = new Set<Waiter>();
  #starting = 0;
  #isKeptFull = false;
  #isClosed = false;

  constructor(options: PoolOptions) {
    this.#options = options;
  }

  get waiting(): number {
    return this.#waiters.size;
  }

  get running(): number {
    return this.#children.size - this.#idle.length - this.#starting;
  }

  /** Starts every process now, and from now on replaces one as soon as it ends. Fails where they cannot score. */
  async fill(): Promise<void> {
    this.#isKeptFull = true;
    const children = await Promise.all(Array.from({ length: this.#options.size }, () => this.#take()));
    for (const child of children) this.#release(child);
  }

  async run<Input, Output>(task: Task<Input, Output>, input: Input, options: RunOptions = {}): Promise<Output> {
    try {
      return (await this.#attempt(task.path, input, options)) as Output;
    } catch (error) {
      if (!(error instanceof CrashError)) throw error;
      return (await this.#attempt(task.path, input, options)) as Output;
    }
  }

  /** Ends every process at once. Jobs in hand fail. */
  close(): void {
    this.#isClosed = true;
    this.#failWaiters(closedError());
    for (const child of this.#children) child.kill(closedError());
  }

  async #attempt(path: string, input: unknown, options: RunOptions): Promise<unknown> {
    const { body, signal, sliceMs, timeoutSeconds: seconds } = options;
    const child = await this.#take(signal);
    const stop = (): void => child.kill(signal?.reason);
    const slice = sliceMs && setTimeout(() => child.kill(new SliceError()), sliceMs);
    const timeout = seconds && setTimeout(() => child.kill(new TimeoutError(seconds)), 1000 * seconds);
    signal?.addEventListener("abort", stop);
    try {
      signal?.throwIfAborted();
      return await child.run({ path, input, hasSlice: sliceMs !== undefined }, body);
    } finally {
      clearTimeout(slice);
      clearTimeout(timeout);
      signal?.removeEventListener("abort", stop);
      this.#release(child);
    }
  }

  async #take(signal?: AbortSignal): Promise<Child> {
    if (this.#isClosed) throw closedError();
    signal?.throwIfAborted();
    const idle = this.#idle.pop();
    if (idle) return idle;
    let leave = (): void => {};
    try {
      return await new Promise((resolve, reject) => {
        const waiter = { resolve, reject };
        leave = () => this.#waiters.delete(waiter) && reject(signal?.reason);
        signal?.addEventListener("abort", leave);
        this.#waiters.add(waiter);
        this.#grow();
      });
    } finally {
      signal?.removeEventListener("abort", leave);
    }
  }

  #release(child: Child): void {
    if (!child.isAlive) return;
    const [next] = this.#waiters;
    if (this.#waiters.delete(next)) next.resolve(child);
    else this.#idle.push(child);
  }

  #grow(): void {
    const isWanted = (): boolean => !this.#isClosed && (this.#isKeptFull || this.#starting < this.#waiters.size);
    while (this.#children.size < this.#options.size && isWanted()) void this.#start();
  }

  async #start(): Promise<void> {
    let isPrepared = false;
    const child: Child = new Child(this.#options.isBackground ?? false, () => {
      this.#children.delete(child);
      if (this.#idle.includes(child)) this.#idle.splice(this.#idle.indexOf(child), 1);
      // One that cannot start is tried again for the next job, not in a loop.
      if (isPrepared || this.#waiters.size > 0) this.#grow();
    });
    this.#children.add(child);
    this.#starting++;
    try {
      await child.run({ path: PREPARE.path, input: this.#options.engine, hasSlice: false });
      isPrepared = true;
      this.#release(child);
    } catch (error) {
      child.kill(error);
      this.#failWaiters(error);
    } finally {
      this.#starting--;
    }
  }

  #failWaiters(error: unknown): void {
    for (const waiter of this.#waiters) waiter.reject(error);
    this.#waiters.clear();
  }
}

const closedError = (): ExovetError => new ExovetError("environment", "The job was cut short by a shutdown.");
