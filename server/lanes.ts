import { Pool } from "../src/survey/pool.ts";
import { whenAborted } from "../src/survey/stop-signal.ts";
import { SliceError, type Task } from "../src/survey/task.ts";
import { busyError } from "./intake.ts";
import { HttpError } from "./problem.ts";
import type { ServerSettings } from "./settings.ts";

/** Far above a quick job's time, even on a loaded machine. Most long jobs say so themselves, well before it. */
const QUICK_SLICE_MS = 2000;

/** Every job starts in the quick lane. One that proves long moves to processes of lower priority, out of the way. */
export class Lanes {
  readonly quick: Pool;
  readonly long: Pool;
  readonly #mostJobs: number;
  readonly #timeoutSeconds: number;

  constructor({ workers, maxWaiting = 16 * workers, timeout, model, backend }: ServerSettings) {
    const options = { size: workers, engine: { model, backend } };
    this.quick = new Pool(options);
    this.long = new Pool({ ...options, isBackground: true });
    this.#mostJobs = workers + maxWaiting;
    this.#timeoutSeconds = timeout;
  }

  hasRoom(lane: Pool = this.quick): boolean {
    return lane.running + lane.waiting < this.#mostJobs;
  }

  checkRoom(lane?: Pool): void {
    if (!this.hasRoom(lane)) throw busyError();
  }

  /** `hangUp` aborts when the client leaves. */
  async run<Input, Output>(
    task: Task<Input, Output>,
    input: Input,
    body: Buffer[],
    hangUp: AbortSignal,
  ): Promise<Output> {
    const job = new AbortController();
    const late = `The job was stopped at this server's limit of ${this.#timeoutSeconds} s.`;
    const deadline = setTimeout(() => job.abort(new HttpError(504, late)), 1000 * this.#timeoutSeconds);
    try {
      this.checkRoom();
      // A quick job outlives its client: finishing it costs less than replacing its process.
      return await this.quick.run(task, input, { body, signal: job.signal, sliceMs: QUICK_SLICE_MS });
    } catch (error) {
      if (!(error instanceof SliceError)) throw error;
      this.checkRoom(this.long);
      void whenAborted(hangUp).then(() => job.abort(new HttpError(499, "The client left.")));
      return await this.long.run(task, input, { body, signal: job.signal });
    } finally {
      clearTimeout(deadline);
    }
  }

  close(): void {
    this.quick.close();
    this.long.close();
  }
}
