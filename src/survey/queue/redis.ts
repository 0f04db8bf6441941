import type { JobsOptions, RedisOptions } from "bullmq";
import { Redis } from "ioredis";
import { ExovetError, messageOf } from "../../base/errors.ts";

export const QUEUES = { files: "exovet-files", uploads: "exovet-uploads" };

/** A worker refuses a job from another version, so this is the format's version too. */
export interface Envelope<Job> {
  version: string;
  /** The hash of the networks that the sender expects. */
  models: string;
  timeoutSeconds: number;
  job: Job;
}

const KEPT = { age: 24 * 3600 };

export const JOB_OPTIONS: JobsOptions = {
  attempts: 5,
  backoff: { type: "exponential", delay: 1000 },
  removeOnComplete: KEPT,
  removeOnFail: KEPT,
};

export interface RedisLink {
  /** It outlasts a restart of Redis. */
  connection: RedisOptions;
  /** Closes what uses the connection, without waiting for a Redis that is away. */
  close(users: { close(): Promise<void> }[]): Promise<void>;
}

/** Redis must answer now, so that a wrong address or password shows at once. */
export async function linkTo(url: string): Promise<RedisLink> {
  const password = process.env.EXOVET_QUEUE_PASSWORD || undefined;
  if (!URL.canParse(url)) throw new ExovetError("usage", "--queue is not a valid address.");
  const probe = new Redis(url, { password, lazyConnect: true, retryStrategy: () => null });
  let cause: unknown;
  probe.on("error", (error) => {
    cause ??= error;
  });
  try {
    await probe.connect();
    await probe.ping();
  } catch (error) {
    throw new ExovetError("environment", `Cannot use Redis at ${new URL(url).host}: ${messageOf(cause ?? error)}`);
  } finally {
    if (probe.status !== "end") probe.disconnect();
  }
  let isClosing = false;
  const retryStrategy = (tries: number): number | null => (isClosing ? null : Math.min(100 * tries, 2000));
  return {
    connection: { url, password, maxRetriesPerRequest: null, retryStrategy },
    async close(users) {
      isClosing = true;
      await Promise.allSettled(users.map((user) => user.close()));
    },
  };
}
