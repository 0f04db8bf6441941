import { existsSync } from "node:fs";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { type Job, Worker } from "bullmq";
import { ExovetError, messageOf } from "../../base/errors.ts";
import { version } from "../../base/package.ts";
import { createLog } from "../log.ts";
import { modelsHash } from "../models.ts";
import type { WorkerOptions } from "../options.ts";
import { Pool } from "../pool.ts";
import type { Outcome } from "../rows.ts";
import { failedOutcome } from "../scorer.ts";
import { whenAborted } from "../stop-signal.ts";
import type { FilesJob } from "../tasks/score-files.ts";
import { SCORE_FILES, SCORE_UPLOAD } from "../tasks.ts";
import { type Envelope, linkTo, QUEUES } from "./redis.ts";
import type { UploadEnvelope, UploadOutcome } from "./uploads.ts";

/** A worker that cannot do its jobs would otherwise fail the whole queue before the sound ones got any. */
const PAUSE_AFTER_FAILURE_MS = 1000;

const hashes = new Map<string | undefined, string>();

function checkAlike(envelope: Envelope<unknown>, model: string | undefined): void {
  if (envelope.version !== version) throw new Error(`it is version ${version}, and the job is for ${envelope.version}`);
  if (!hashes.has(model)) hashes.set(model, modelsHash(model));
  if (hashes.get(model) !== envelope.models) throw new Error("its networks are not the sender's");
}

/** A fault of the input is an outcome. Any other may pass, or spare another worker, so the job is tried again. */
function finalError(error: unknown): ExovetError {
  if (error instanceof ExovetError && error.kind !== "environment") return error;
  throw error;
}

async function scoreFiles(envelope: Envelope<FilesJob>, pool: Pool, { backend }: WorkerOptions): Promise<Outcome> {
  const { job, timeoutSeconds } = envelope;
  checkAlike(envelope, job.options?.model);
  const missing = job.paths.find((path) => !existsSync(path));
  if (missing) throw new Error(`it cannot see ${missing}`);
  return pool
    .run(
      SCORE_FILES,
      { ...job, reportPath: undefined, options: { ...job.options, backend: backend ?? job.options.backend } },
      { timeoutSeconds },
    )
    .catch((error) => failedOutcome(finalError(error), job.paths));
}

async function scoreUpload(envelope: UploadEnvelope, pool: Pool, { backend }: WorkerOptions): Promise<UploadOutcome> {
  const { job, timeoutSeconds, bodyBase64 } = envelope;
  checkAlike(envelope, job.engine?.model);
  const input = { ...job, engine: { ...job.engine, backend: backend ?? job.engine.backend } };
  try {
    return { json: await pool.run(SCORE_UPLOAD, input, { body: [Buffer.from(bodyBase64, "base64")], timeoutSeconds }) };
  } catch (error) {
    const { kind, message } = finalError(error);
    return { kind, message };
  }
}

/** Takes jobs from the queue until `stop` aborts, then finishes those in hand. */
export async function work(options: WorkerOptions, stop: AbortSignal): Promise<{ completed: number }> {
  const { workers, backend, stalledAfter } = options;
  const { connection, close } = await linkTo(options.queue);
  const log = createLog();
  const pool = new Pool({ size: workers, engine: { backend } });
  let completed = 0;

  function consume<Data, Result>(
    name: string,
    score: (data: Data, pool: Pool, options: WorkerOptions) => Promise<Result>,
  ): Worker<Data, Result> {
    const run = ({ data }: Job<Data>): Promise<Result> =>
      score(data, pool, options).catch(async (error) => {
        await sleep(PAUSE_AFTER_FAILURE_MS);
        throw new Error(`The worker on ${hostname()} failed: ${messageOf(error)}`);
      });
    const stalledMs = Math.ceil(1000 * stalledAfter);
    // Twice the processes, so that none idles through a round trip to Redis.
    const settings = {
      concurrency: 2 * workers,
      lockDuration: stalledMs,
      stalledInterval: stalledMs,
      maxStalledCount: 5,
    };
    return new Worker<Data, Result>(name, run, { connection, ...settings })
      .on("completed", () => completed++)
      .on("failed", (job, { message }) => log.warn({ job: job?.id, attempt: job?.attemptsMade, message }, "job failed"))
      .on("stalled", (job) => log.warn({ job }, "took back a stalled job"))
      .on("error", ({ message }) => log.warn({ message }, "trouble with Redis"));
  }

  try {
    await pool.fill();
    const uploads = consume(QUEUES.uploads, scoreUpload);
    // A finished job is kept for a day, and needs its body no longer.
    uploads.on("completed", (job) => job.updateData({ ...job.data, bodyBase64: "" }).catch(() => {}));
    const consumers = [consume(QUEUES.files, scoreFiles), uploads];
    log.info({ workers }, "ready");
    await whenAborted(stop);
    log.info("draining");
    await close(consumers);
    return { completed };
  } finally {
    pool.close();
  }
}
