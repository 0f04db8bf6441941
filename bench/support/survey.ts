import { linkSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readLightCurve } from "exovet-fast";
import { packagePath } from "../../src/base/package.ts";
import { childrenOf, startProgram } from "../../tests/support/background.ts";
import { decompressed, ephemerisOf, knownStars, temporaryFolder } from "./stars.ts";

export interface Sector {
  path: string;
  id: string;
  /** The star's first catalogued signal, if it has one. */
  ephemeris: ReturnType<typeof ephemerisOf> | null;
}

/** Every real 2-minute sector, decompressed. */
export async function realSectors(): Promise<Sector[]> {
  const sectors: Sector[] = [];
  for (const { name, folder, signals } of await knownStars()) {
    for (const path of name.startsWith("TIC") ? decompressed(folder) : []) {
      const { id, sources } = await readLightCurve(path);
      const ephemeris = signals[0]?.periodDays > 0 ? ephemerisOf(signals[0]) : null;
      if (Math.round(sources[0].cadenceDays * 1440) === 2) sectors.push({ path, id, ephemeris });
    }
  }
  return sectors;
}

/** A folder of `count` files, which are the sectors in turn. They repeat their stars' ids, so need --each-file. */
export function surveyOf(sectors: Sector[], count: number): string {
  const folder = join(temporaryFolder(), "survey");
  mkdirSync(folder);
  for (let at = 0; at < count; at++) linkSync(sectors[at % sectors.length].path, join(folder, `${1e7 + at}.fits`));
  return folder;
}

export function candidateTableOf(sectors: Sector[]): string {
  const path = join(temporaryFolder(), "candidates.csv");
  const rows = sectors.map(({ id, ephemeris }) => [id, ephemeris.period, ephemeris.epoch, ephemeris.duration].join());
  writeFileSync(path, ["star_id,period,epoch,duration", ...new Set(rows), ""].join("\n"));
  return path;
}

/** The resident memory of a process and its children, on Linux. */
export function residentMb(pid: number): number {
  try {
    const own = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1000;
    return childrenOf(pid).reduce((sum, child) => sum + residentMb(child), own);
  } catch {
    return 0;
  }
}

/** Times the whole process, from its start to its ranking. `launcher` is a command to run it under. */
export async function timeBatch(folder: string, args: unknown[] = [], launcher: string[] = []) {
  const out = join(temporaryFolder(), "results.jsonl");
  const batch = [packagePath("bin/exovet-fast.js"), "batch", folder, "--each-file", "--out", out, "--json", ...args];
  const [program, ...rest] = [...launcher, process.execPath, ...batch];
  const startMs = performance.now();
  const run = startProgram(program, rest);
  let peakMb = 0;
  const sampler = setInterval(() => {
    peakMb = Math.max(peakMb, residentMb(run.pid));
  }, 200);
  const code = await run.ended;
  clearInterval(sampler);
  if (code !== 0) throw new Error(run.stderr);
  const { stars } = JSON.parse(run.stdout).funnel;
  return {
    stars,
    perSecond: (1000 * stars) / (performance.now() - startMs),
    peakMb,
    bytesPerStar: statSync(out).size / stars,
  };
}
