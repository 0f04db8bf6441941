import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ExovetError } from "../base/errors.ts";
import { isFolder } from "../lightcurve/files.ts";
import { type Arrival, Arrivals } from "./arrivals.ts";
import type { WatchOptions } from "./options.ts";
import { Plan } from "./plan.ts";
import { Pool } from "./pool.ts";
import type { ResultsFile } from "./results-file.ts";
import type { Row } from "./rows.ts";
import { localScorer } from "./scorer.ts";
import { IDENTIFY } from "./tasks.ts";
import { watchTree } from "./tree-watcher.ts";

const TICK_MS = 50;

export interface WatchHooks {
  stop: AbortSignal;
  onWatching(): void;
  onRow(row: Row): void;
}

/** Scores each file in a tree once it is whole, starting with those that the results lack, until `stop` aborts. */
export async function watch(folder: string, options: WatchOptions, hooks: WatchHooks): Promise<void> {
  if (!isFolder(folder)) throw new ExovetError("input", `Cannot watch ${folder}: there is no such folder.`);
  const plan = await Plan.read({ ...options, eachFile: true });
  const pool = new Pool({ size: options.workers, engine: plan.engine });
  const results = await plan.openResults(pool);
  const scorer = localScorer(pool, options);
  const arrivals = new Arrivals(1000 * options.patience);
  const store = storeIn(results);

  async function handle(arrival: Arrival): Promise<void> {
    const { path, stamp } = arrival;
    const [{ id }] = await pool.run(IDENTIFY, [path]);
    const assignment = plan.assign({ id, curves: [{ path, stamp, id }], pixels: [] });
    if (!assignment || results.isDone(assignment.input.key, assignment.input.fingerprint)) return;
    const outcome = await scorer.score(assignment);
    if (!arrivals.isCurrent(arrival) || (!outcome.result && arrivals.postpone(arrival))) return;
    const rows = plan.rowsFor(assignment, outcome);
    await store(rows);
    rows.forEach(hooks.onRow);
  }

  const failure = new AbortController();
  async function serveLane(): Promise<void> {
    while (!hooks.stop.aborted && !failure.signal.aborted) {
      const arrival = arrivals.take();
      await (arrival ? handle(arrival).catch((error) => failure.abort(error)) : sleep(TICK_MS));
    }
  }

  try {
    await results.retire(results.failed.keys());
    const watcher = watchTree(resolve(folder), (path) => plan.isOwnFile(path) || arrivals.notice(path));
    const ticker = setInterval(() => arrivals.tick(), TICK_MS);
    hooks.onWatching();
    await Promise.all(Array.from({ length: options.workers }, serveLane));
    clearInterval(ticker);
    watcher.close();
    failure.signal.throwIfAborted();
  } finally {
    pool.close();
    await results.close();
  }
}

/** Stores rows in turn, because replacing a changed file's row rewrites the results. */
function storeIn(results: ResultsFile): (rows: Row[]) => Promise<void> {
  let last = Promise.resolve();
  return (rows) => {
    last = last.then(() => results.retire([rows[0].input.key])).then(() => results.append(rows));
    return last;
  };
}
