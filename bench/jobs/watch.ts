// How long after its last byte a file in a watched folder has its result.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { quantiles } from "../../src/stats/descriptive.ts";
import { startCli, until } from "../../tests/support/background.ts";
import { rowsIn } from "../../tests/support/survey-stars.ts";
import { temporaryFolder } from "../support/stars.ts";
import { realSectors } from "../support/survey.ts";
import { printTable } from "../support/timing.ts";

export default async function (): Promise<void> {
  const sectors = await realSectors();
  const [folder, out] = [temporaryFolder(), join(temporaryFolder(), "results.jsonl")];
  const watcher = startCli(["watch", folder, "--out", out]);
  await until(() => watcher.stderr.includes("Watching"));
  const delaysMs: number[] = [];
  for (const [at, { path }] of sectors.entries()) {
    copyFileSync(path, join(folder, `${at}.fits`));
    const startMs = performance.now();
    await until(() => rowsIn(out)[at]?.provenance, 10);
    delaysMs.push(performance.now() - startMs);
  }
  await watcher.stop();
  const [median, slowest] = quantiles(delaysMs, [0.5, 1]);
  printTable([{ files: sectors.length, "median ms": median, "slowest ms": slowest }]);
}
