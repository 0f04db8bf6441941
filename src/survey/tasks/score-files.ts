import { ExovetError, messageOf } from "../../base/errors.ts";
import { writeWhole } from "../../formats/write.ts";
import { readLightCurve } from "../../lightcurve/read.ts";
import type { ReadOptions } from "../../lightcurve/read-options.ts";
import type { LightCurve } from "../../lightcurve/types.ts";
import type { VetOptions } from "../../pipeline/vet-options.ts";
import { examine, reportOn } from "../examine.ts";
import type { Failure, Outcome } from "../rows.ts";

export interface FilesJob {
  paths: string[];
  read: ReadOptions;
  isVet: boolean;
  options: VetOptions;
  /** What is wrong with the star's rows in the table of candidates. */
  problems: string[];
  /** Where to write the star's HTML report, if anywhere. */
  reportPath?: string;
}

/** Only a fault of the machine is thrown. One of the star's is part of the outcome. */
export default async function scoreFiles(job: FilesJob): Promise<Outcome> {
  const failures: Failure[] = [];
  try {
    const curve = await readWhatCanBe(job, failures);
    if (!curve) return { result: null, failures };
    const { candidates, search } = job.options;
    if (candidates?.length === 0 && !search) throw new ExovetError("input", job.problems.join(" "));
    const analysis = await examine(curve, job.options, job.isVet);
    const { result } = analysis;
    result.warnings.push(...job.problems, ...failures.map(({ message }) => `A file is left out. ${message}`));
    if (job.reportPath) writeWhole(job.reportPath, await reportOn(analysis));
    return { result, failures };
  } catch (error) {
    return { result: null, failures: [...failures, failureOf(error, job.paths)] };
  }
}

/** One damaged sector must not cost the star's others. */
async function readWhatCanBe({ paths, read }: FilesJob, failures: Failure[]): Promise<LightCurve | null> {
  try {
    return await readLightCurve(paths, read);
  } catch (error) {
    if (paths.length === 1) throw error;
    for (const path of paths)
      await readLightCurve(path, read).catch((cause) => failures.push(failureOf(cause, [path])));
    if (failures.length === 0) throw error;
  }
  const readable = paths.filter((path) => !failures.some(({ files }) => files.includes(path)));
  return readable.length > 0 ? readLightCurve(readable, read) : null;
}

function failureOf(error: unknown, files: string[]): Failure {
  if (error instanceof ExovetError && error.kind === "environment") throw error;
  return { kind: error instanceof ExovetError ? error.kind : "fault", message: messageOf(error), files };
}
