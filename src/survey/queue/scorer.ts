import { resolve } from "node:path";
import { Queue, QueueEvents } from "bullmq";
import { ExovetError, messageOf } from "../../base/errors.ts";
import { sha256 } from "../../classifier/model.ts";
import type { BatchHooks } from "../hooks.ts";
import type { Outcome } from "../rows.ts";
import { failedOutcome, type Scorer } from "../scorer.ts";
import type { FilesJob } from "../tasks/score-files.ts";
import { type Envelope, JOB_OPTIONS, linkTo, QUEUES } from "./redis.ts";

/** Enough for a thousand cores, and few enough that Redis stays small. */
const JOBS_IN_FLIGHT = 2000;
const SWEEP_INTERVAL_MS = 2000;

interface Pending {
  envelope: Envelope<FilesJob>;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

/**
 * Hands stars to workers and waits for their outcomes. Redis is never trusted to remember: the run knows what it
 * waits for, and sends again whatever has gone missing.
 */
export async function queueScorer(
  url: string,
  { out, timeout }: { out: string; timeout: number },
  { stop, note }: BatchHooks,
): Promise<Scorer> {
  const { connection, close } = await linkTo(url);
  const queue = new Queue<Envelope<FilesJob>, Outcome>(QUEUES.files, { connection, defaultJobOptions: JOB_OPTIONS });
  const events = new QueueEvents(QUEUES.files, { connection });
  const pending = new Map<string, Pending>();
  const said = new Set<string>();
  const noteOnce = (message: string): unknown => said.has(message) || (said.add(message) && note(message));
  const noteTrouble = (error: unknown): unknown =>
    pending.size > 0 && noteOnce(`Waiting for Redis: ${messageOf(error)}`);

  const send = (jobId: string, envelope: Envelope<FilesJob>): Promise<unknown> =>
    queue.add("score", envelope, { jobId });
  const settle = (id: string, outcome: Outcome | string): void => {
    const waiter = pending.get(id);
    if (!waiter) return;
    pending.delete(id);
    queue.remove(id).catch(noteTrouble);
    const { paths } = waiter.envelope.job;
    waiter.resolve(
      typeof outcome === "string" ? failedOutcome(new ExovetError("environment", outcome), paths) : outcome,
    );
  };
  const check = async ([id, { envelope }]: [string, Pending]): Promise<void> => {
    const state = await queue.getJobState(id);
    if (state === "unknown" && pending.has(id)) await send(id, envelope);
    const job = (state === "completed" || state === "failed") && (await queue.getJob(id));
    if (job) settle(id, job.returnvalue ?? job.failedReason);
  };
  const sweep = async (): Promise<void> => {
    await Promise.all([...pending].map(check));
    if ((await queue.getWorkersCount()) === 0)
      noteOnce("No worker is connected. Start one: exovet-fast worker --queue …");
  };
  const sweeper = setTimeout(
    () =>
      sweep()
        .catch(noteTrouble)
        .finally(() => sweeper.refresh()),
    SWEEP_INTERVAL_MS,
  ).unref();

  queue.on("error", noteTrouble);
  events.on("error", noteTrouble);
  events.on("completed", ({ jobId, returnvalue }) => settle(jobId, returnvalue as unknown as Outcome));
  events.on("failed", ({ jobId, failedReason }) => settle(jobId, failedReason));
  await events.waitUntilReady();
  stop.addEventListener("abort", () => {
    for (const { reject } of pending.values()) reject(stop.reason);
  });

  return {
    width: JOBS_IN_FLIGHT,
    score({ input, job }) {
      // The same for a rerun, which so collects what was finished while nobody listened.
      const id = `job-${sha256(JSON.stringify([resolve(out), input])).slice(0, 32)}`;
      const { version, model } = input.settings as Record<string, string>;
      const envelope = { version, models: model, timeoutSeconds: timeout, job };
      send(id, envelope).catch(noteTrouble);
      return new Promise((resolve, reject) => pending.set(id, { envelope, resolve, reject }));
    },
    async close() {
      clearTimeout(sweeper);
      pending.clear();
      await close([events, queue]);
    },
  };
}
