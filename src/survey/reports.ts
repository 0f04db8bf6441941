import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ExovetError } from "../base/errors.ts";
import { sha256 } from "../classifier/model.ts";
import { writeWhole } from "../formats/write.ts";
import { INDEX_TITLE, renderBatchIndex } from "../report/batch-index.ts";
import type { BatchHooks } from "./hooks.ts";
import type { BatchOptions } from "./options.ts";
import type { Assignment, Plan } from "./plan.ts";
import type { Pool } from "./pool.ts";
import { inParallel, localScorer } from "./scorer.ts";
import type { SurveySignal } from "./signals.ts";
import type { Findings } from "./summary.ts";
import type { Target } from "./targets.ts";

interface ReportRun {
  ranked: SurveySignal[];
  findings: Findings;
  targets: Target[];
  plan: Plan;
  pool: Pool;
  options: BatchOptions;
  hooks: BatchHooks;
}

const inFolder = ({ report = "" }: BatchOptions, name = "index.html"): string => join(report, name);

export function checkReportFolder(options: BatchOptions): void {
  const index = inFolder(options);
  if (options.overwrite || !existsSync(index) || readFileSync(index, "utf8").includes(`<title>${INDEX_TITLE}`)) return;
  throw new ExovetError("input", `${index} exists, and batch did not write it. Give --report a folder of its own.`);
}

/** The name changes with the input, so a report that exists is up to date. */
function reportName({ input: { key, fingerprint, settings } }: Assignment): string {
  const stem = key
    .replace(/^.*[/\\]/, "")
    .replace(/[^\w-]+/g, "-")
    .slice(0, 80);
  return `${stem}-${sha256(JSON.stringify([key, fingerprint, settings])).slice(0, 8)}.html`;
}

/** Draws the best planet candidates' stars, which takes their files again. Returns the path of the index. */
export async function writeReports({
  ranked,
  findings,
  targets,
  plan,
  pool,
  options,
  hooks,
}: ReportRun): Promise<string> {
  const candidates = ranked.filter(({ verdict }) => verdict === "planet-candidate");
  const best = candidates.slice(0, options.reportTop);
  const keys = new Set(best.map(({ key }) => key));
  const assignments = targets.flatMap((target) => {
    const assignment = plan.assign(target);
    return assignment && keys.has(assignment.input.key) ? assignment : [];
  });
  const links = new Map<string, string>();
  const scorer = localScorer(pool, options);
  await hooks.stage("Drawing reports", (report) =>
    inParallel(assignments, scorer.width, hooks.stop, async (assignment) => {
      const name = reportName(assignment);
      const reportPath = inFolder(options, name);
      const outcome = existsSync(reportPath)
        ? null
        : await scorer.score({ ...assignment, job: { ...assignment.job, reportPath } });
      if (outcome?.result === null)
        hooks.note(`${assignment.input.key} has no report. ${outcome.failures.at(-1)?.message}`);
      else links.set(assignment.input.key, name);
      report(links.size, assignments.length);
    }),
  );
  const entries = best.map((signal) => ({ ...signal, link: links.get(signal.key) ?? null }));
  writeWhole(
    inFolder(options),
    renderBatchIndex({ ...findings.funnel, errors: findings.errors.length }, entries, candidates.length),
  );
  return inFolder(options);
}
