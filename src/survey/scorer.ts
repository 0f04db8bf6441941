import type { ExovetError } from "../base/errors.ts";
import { CrashError } from "./child-handle.ts";
import type { Assignment } from "./plan.ts";
import { type Pool, TimeoutError } from "./pool.ts";
import type { Outcome } from "./rows.ts";
import { SCORE_FILES } from "./tasks.ts";

/** Where a run's stars are scored: on this machine, or through the queue. */
export interface Scorer {
  /** How many stars to hand it at once. */
  width: number;
  score(assignment: Assignment): Promise<Outcome>;
  close?(): Promise<void>;
}

export function failedOutcome({ kind, message }: ExovetError, files: string[]): Outcome {
  return { result: null, failures: [{ kind, message, files }] };
}

export function localScorer(pool: Pool, { workers, timeout }: { workers: number; timeout: number }): Scorer {
  return {
    width: workers,
    score: ({ job }) =>
      pool.run(SCORE_FILES, job, { timeoutSeconds: timeout }).catch((error) => {
        if (error instanceof CrashError || error instanceof TimeoutError) return failedOutcome(error, job.paths);
        throw error;
      }),
  };
}

/** Visits the items `width` at a time. After a failure or a stop it starts no more, finishes those in hand and throws. */
export async function inParallel<Item>(
  items: readonly Item[],
  width: number,
  stop: AbortSignal,
  visit: (item: Item) => Promise<void>,
): Promise<void> {
  const errors: unknown[] = [];
  let next = 0;
  const work = async (): Promise<void> => {
    while (next < items.length && errors.length === 0 && !stop.aborted) await visit(items[next++]);
  };
  await Promise.all(Array.from({ length: width }, () => work().catch((error) => errors.push(error))));
  if (errors.length > 0) throw errors[0];
  stop.throwIfAborted();
}
