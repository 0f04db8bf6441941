import type { LightCurve } from "../lightcurve/types.ts";
import { type Analysis, analyse } from "../pipeline/analyse.ts";
import type { VetOptions } from "../pipeline/vet-options.ts";

/** Scores or vets a star on the one thread that a process of the pool has. */
export async function examine(curve: LightCurve, options: VetOptions, isVet: boolean): Promise<Analysis> {
  const run = isVet ? (await import("../pipeline/vet.ts")).vetStar : analyse;
  return run(curve, { ...options, threads: 1 });
}

export async function reportOn(analysis: Analysis): Promise<string> {
  return (await import("../report/vet/report.ts")).renderReport(analysis);
}
