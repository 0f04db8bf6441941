import { appendFileSync, closeSync, openSync, renameSync, writeSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, expect, test } from "vitest";
import { killAll, startCli, until } from "../support/background.ts";
import { scratchFolder } from "../support/cli.ts";
import { rowsIn, simulatedStar, starFile, starsIn, writeTree } from "../support/survey-stars.ts";

const scratch = scratchFolder();
afterAll(killAll);

async function startWatch(folder, patience) {
  const watcher = startCli(["watch", folder, "--out", `${folder}.jsonl`, "--workers", 1, "--patience", patience]);
  await until(() => watcher.stderr.includes("Watching"));
  return watcher;
}

test("files are scored once each, when they are whole, and a restart catches up", async () => {
  const folder = writeTree(join(scratch, "incoming"), { "1.fits": starFile(1) });
  const out = `${folder}.jsonl`;
  const watcher = await startWatch(folder, 600);

  const fits = starFile(2);
  const { time, flux } = simulatedStar();
  const lines = ["# OBJECT = TIC 3\nbtjd,flux\n", ...time.map((when, row) => `${when},${flux[row]}\n`)];
  writeTree(folder, { "2.fits": fits.subarray(0, 9000) });
  // Half of a text file reads well, so only its open descriptor shows that more is to come.
  const text = openSync(join(folder, "3.csv"), "w");
  writeSync(text, lines.slice(0, 1000).join(""));
  await sleep(600);
  renameSync(writeTree(join(scratch, "staged"), { "deep/4.fits": starFile(4) }), join(folder, "new"));
  await until(() => starsIn(out).includes(4) && starsIn(out).includes(1));
  expect(rowsIn(out)).toHaveLength(2);

  appendFileSync(join(folder, "2.fits"), fits.subarray(9000));
  writeSync(text, lines.slice(1000).join(""));
  closeSync(text);
  await until(() => rowsIn(out).length === 4);
  expect(rowsIn(out).map(({ target }) => target.points)).toEqual(Array(4).fill(time.length));
  expect(await watcher.stop()).toBe(0);
  expect(watcher.stdout).toMatch(/2\.fits \(TIC 2\): planet-candidate \(3\.\d+ d/);

  writeTree(folder, { "5.fits": starFile(5), "1.fits": starFile(6), "bad.fits": "not a star" });
  const again = await startWatch(folder, 0.5);
  await until(() => again.stdout.split("\n").length > 3);
  await again.stop();
  expect(again.stdout).toMatch(/error: .*bad\.fits[\s\S]*Results: 2\. Errors: 1/);
  expect(starsIn(out)).toEqual([2, 3, 4, 5, 6]);
});
