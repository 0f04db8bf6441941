import { randomUUID } from "node:crypto";
import { Queue } from "bullmq";
import { type ErrorKind, ExovetError } from "../../base/errors.ts";
import { version } from "../../base/package.ts";
import { modelsHash } from "../models.ts";
import type { UploadJob } from "../tasks/score-upload.ts";
import { type Envelope, JOB_OPTIONS, linkTo, QUEUES } from "./redis.ts";

export type UploadEnvelope = Envelope<UploadJob> & { bodyBase64: string };

/** The result as JSON text, or why there is none. */
export type UploadOutcome = { json: string } | { kind: ErrorKind; message: string };

export interface UploadQueue {
  waiting(): Promise<number>;
  /** Gives the new job's id. */
  add(job: UploadJob, body: Buffer[]): Promise<string>;
  /** Null for an id that Redis does not know. */
  look(id: string): Promise<UploadOutcome | "waiting" | "running" | null>;
  close(): Promise<void>;
}

export async function openUploadQueue(url: string, timeoutSeconds: number, model?: string): Promise<UploadQueue> {
  const models = modelsHash(model);
  const { connection, close } = await linkTo(url);
  const queue = new Queue<UploadEnvelope, UploadOutcome>(QUEUES.uploads, {
    // While Redis is away a request is refused, not held.
    connection: { ...connection, enableOfflineQueue: false, maxRetriesPerRequest: 0 },
    defaultJobOptions: JOB_OPTIONS,
    // Nobody reads the events, and they would hold a copy of each result.
    streams: { events: { maxLen: 1 } },
  });
  queue.on("error", () => {});
  await queue.waitUntilReady();
  const unavailable = (cause: unknown): never => {
    throw new ExovetError("environment", "The queue is not available: Redis is away, or full.", { cause });
  };

  async function look(id: string): ReturnType<UploadQueue["look"]> {
    const state = await queue.getJobState(id);
    if (state === "unknown") return null;
    if (state !== "completed" && state !== "failed") return state === "active" ? "running" : "waiting";
    const job = await queue.getJob(id);
    return job ? (job.returnvalue ?? { kind: "environment", message: job.failedReason }) : null;
  }

  return {
    waiting: () => queue.count().catch(unavailable),
    async add(job, body) {
      const jobId = randomUUID();
      const bodyBase64 = Buffer.concat(body).toString("base64");
      await queue.add("score", { version, models, timeoutSeconds, job, bodyBase64 }, { jobId }).catch(unavailable);
      return jobId;
    },
    look: (id) => look(id).catch(unavailable),
    close: () => close([queue]),
  };
}
