import { existsSync } from "node:fs";
import { ExovetError } from "../base/errors.ts";
import { findFiles } from "./find-files.ts";
import type { BatchHooks } from "./hooks.ts";
import type { BatchOptions } from "./options.ts";
import { type Assignment, Plan } from "./plan.ts";
import { Pool } from "./pool.ts";
import { checkRankingPath, writeRanking } from "./ranking.ts";
import { besideResults, type ResultsFile } from "./results-file.ts";
import { inParallel, localScorer, type Scorer } from "./scorer.ts";
import { type Findings, summarise } from "./summary.ts";
import { groupFiles, isInShard, type SurveyFile, type Target } from "./targets.ts";
import { IDENTIFY } from "./tasks.ts";

const FILES_PER_IDENTIFY = 200;

export interface BatchSummary extends Findings {
  /** What this run did. The rest is about the whole results file. */
  run: {
    files: number;
    scored: number;
    skipped: number;
    superseded: number;
    unlisted: number;
    seconds: number;
    perSecond: number;
  };
  outputs: { results: string; ranking: string; report?: string };
}

/** Scores whatever the results do not hold yet, then ranks all that they hold. */
export async function batch(paths: string[], options: BatchOptions, hooks: BatchHooks): Promise<BatchSummary> {
  const startMs = performance.now();
  const ranking = options.ranking ?? besideResults(options.out, "ranking.csv");
  if (options.newOnly && !options.score.known) throw new ExovetError("usage", "--new-only needs --known.");
  checkRankingPath(ranking, options);
  const reports = options.report === undefined ? null : await import("./reports.ts");
  reports?.checkReportFolder(options);
  const plan = await Plan.read({ ...options, ranking });
  const files = await findInputs(paths, options.list, plan);

  // With a queue, the back end is for the workers: this machine may have no GPU.
  const engine = options.queue ? { model: plan.engine.model } : plan.engine;
  const pool = new Pool({ size: options.workers, engine });
  const results = await plan.openResults(pool);
  try {
    const { shard, eachFile = false } = options;
    const identified = await identifyAll([...files].sort(), pool, options.workers, hooks);
    const targets = groupFiles(identified, eachFile).filter((target) => !shard || isInShard(target, shard));
    const { due, skipped, superseded } = await sift(targets, files, plan, results);
    const scorer = options.queue
      ? await (await import("./queue/scorer.ts")).queueScorer(options.queue, options, hooks)
      : localScorer(pool, options);
    await scoreAll(due, scorer, plan, results, hooks).finally(() => scorer.close?.());

    const { findings, signals } = await summarise(results.rows(), plan.known);
    const ranked = options.newOnly ? signals.filter(({ known }) => known === "new") : signals;
    await writeRanking(ranking, ranked);
    const report = await reports?.writeReports({ ranked, findings, targets, plan, pool, options, hooks });
    const seconds = (performance.now() - startMs) / 1000;
    const counts = {
      files: files.size,
      scored: due.length,
      skipped,
      superseded,
      unlisted: targets.length - due.length - skipped,
    };
    return {
      run: { ...counts, seconds, perSecond: due.length / seconds },
      ...findings,
      outputs: { results: options.out, ranking, ...(report && { report }) },
    };
  } finally {
    pool.close();
    await results.close();
  }
}

async function findInputs(paths: string[], list: string | undefined, plan: Plan): Promise<Set<string>> {
  if (paths.length === 0 && list === undefined)
    throw new ExovetError("usage", "Give a folder, globs, files or --list.");
  const files = await findFiles(paths, list);
  for (const path of files) if (plan.isOwnFile(path)) files.delete(path);
  if (files.size > 0) return files;
  throw new ExovetError(
    "input",
    `Found no FITS, text or Parquet file in ${[...paths, ...(list ? [list] : [])].join(", ")}.`,
  );
}

async function identifyAll(paths: string[], pool: Pool, width: number, hooks: BatchHooks): Promise<SurveyFile[]> {
  const files = new Array<SurveyFile>(paths.length);
  const step = Math.min(FILES_PER_IDENTIFY, Math.ceil(paths.length / width));
  const starts = Array.from({ length: Math.ceil(paths.length / step) }, (_, at) => at * step);
  let done = 0;
  await hooks.stage("Reading headers", (report) =>
    inParallel(starts, width, hooks.stop, async (start) => {
      for (const [at, { id, stamp }] of (await pool.run(IDENTIFY, paths.slice(start, start + step))).entries()) {
        files[start + at] = { path: paths[start + at], id, stamp };
        done++;
      }
      report(done, paths.length);
    }),
  );
  return files;
}

/** Finds the targets that need scoring, and takes their outdated rows out of the results. */
async function sift(
  targets: Target[],
  files: Set<string>,
  plan: Plan,
  results: ResultsFile,
): Promise<{ due: Target[]; skipped: number; superseded: number }> {
  // A mended file may name its star, and so come back under another key.
  const isSettled = (path: string): boolean => files.has(path) || !existsSync(path);
  const outdated = [...results.failed].filter(([, paths]) => paths.every(isSettled)).map(([key]) => key);
  const due: Target[] = [];
  let skipped = 0;
  for (const target of targets) {
    const input = plan.assign(target)?.input;
    if (!input) continue;
    if (results.isDone(input.key, input.fingerprint)) skipped++;
    else {
      due.push(target);
      outdated.push(input.key);
    }
  }
  return { due, skipped, superseded: await results.retire(outdated) };
}

async function scoreAll(
  due: Target[],
  scorer: Scorer,
  plan: Plan,
  results: ResultsFile,
  hooks: BatchHooks,
): Promise<void> {
  let done = 0;
  await hooks.stage("Scoring", (report) =>
    inParallel(due, scorer.width, hooks.stop, async (target) => {
      // Made again, because holding a million of them would take gigabytes.
      const assignment = plan.assign(target) as Assignment;
      results.append(plan.rowsFor(assignment, await scorer.score(assignment)));
      report(++done, due.length);
    }),
  );
}
