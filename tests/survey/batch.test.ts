import { appendFileSync, readFileSync, renameSync, statSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { gpuStatus } from "../../src/base/compute.ts";
import { readTable } from "../../src/formats/table.ts";
import { readLightCurve, score } from "../../src/index.ts";
import { childrenOf, killAll, startCli, startProgram, until } from "../support/background.ts";
import { cli, cliJson, executable, scratchFolder } from "../support/cli.ts";
import {
  manyStars,
  oneTo,
  rowsIn,
  simulatedStar,
  slowSearch,
  starFile,
  starsIn,
  writeTree,
} from "../support/survey-stars.ts";

const scratch = scratchFolder();
const at = (...parts) => join(scratch, ...parts);
const COUNT = 60;
const many = writeTree(at("many"), manyStars(COUNT));
afterAll(killAll);

test("it groups a tree by star, names bad files, ranks the rest, and redoes only what changed", async () => {
  const { time, flux } = simulatedStar({ periodDays: 2.3 });
  const tree = writeTree(at("night/tree"), {
    "a/x.fits": starFile(1),
    "b/deep/y.fits.gz": gzipSync(starFile(1, { sector: 2 })),
    "quiet.fits": starFile(2, { periodDays: null }),
    "cut.fits": starFile(2, { sector: 2, periodDays: null }).subarray(0, 9000),
    "=nameless.csv": `btjd,flux\n${time.map((when, row) => `${when},${flux[row]}`).join("\n")}`,
    "empty.fits": "",
    "notes.md": "not a light curve",
  });
  symlinkSync(".", join(tree, "loop"));
  const out = join(tree, "out.jsonl");
  const first = await cli(["batch", tree, "--out", out]);
  expect(first.code).toBe(1);
  expect(first.stdout).toMatch(/3 {2}stars have a result[\s\S]*2 {4}planet candidates[\s\S]*empty\.fits is empty/);
  const rows = rowsIn(out);
  expect(rows.flatMap(({ error }) => error?.files ?? []).sort()).toEqual([
    join(tree, "cut.fits"),
    join(tree, "empty.fits"),
  ]);
  const stitched = await score(await readLightCurve([join(tree, "a"), join(tree, "b")]));
  expect(rows.find(({ input }) => input.key === "TIC 1").candidates).toEqual(stitched.candidates);
  const ranking = await readTable(join(tree, "out.ranking.csv"));
  expect(ranking.strings("star_id").slice(0, 2).sort()).toEqual(["'=nameless", "TIC 1"]);

  writeTree(tree, { "cut.fits": starFile(2, { sector: 2, periodDays: null }), "empty.fits": starFile(3) });
  const mended = await cliJson(["batch", tree, "--out", out]);
  expect(mended).toMatchObject({ run: { scored: 2, skipped: 2, superseded: 1 }, funnel: { stars: 4 }, errors: [] });
  expect(rowsIn(out)).toHaveLength(4);
  expect(rowsIn(join(tree, "out.superseded.jsonl"))).toMatchObject([{ target: { id: "TIC 2" } }]);

  renameSync(at("night"), at("moved"));
  const moved = await cliJson(["batch", ".", "--out", "out.jsonl"], { cwd: at("moved/tree") });
  expect(moved.run).toMatchObject({ scored: 0, skipped: 4 });
});

test("it overwrites nothing unasked", async () => {
  const [file, out] = [join(many, "1.fits"), at("careful.jsonl")];
  writeTree(scratch, {
    "thesis.tex": "my thesis",
    "score.json": '{"schemaVersion":1,"target":{}}',
    "mine.csv": "a,b\n",
  });
  await cliJson(["batch", file, "--out", out]);
  writeFileSync(at("newer.jsonl"), readFileSync(out, "utf8").replace('"schemaVersion":1', '"schemaVersion":2'));
  for (const [kept, args, message] of [
    [out, ["--out", out, "--min-period", 1], /minPeriod was not given, and is now 1/],
    [at("thesis.tex"), ["--out", at("thesis.tex")], /not a result of batch/],
    [at("score.json"), ["--out", at("score.json")], /not a result of batch/],
    [at("newer.jsonl"), ["--out", at("newer.jsonl")], /newer version/],
    [at("mine.csv"), ["--out", out, "--ranking", at("mine.csv")], /would replace/],
  ]) {
    const before = readFileSync(kept, "utf8");
    expect(await cli(["batch", file, ...args])).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
    expect(readFileSync(kept, "utf8")).toBe(before);
  }
  const before = readFileSync(out, "utf8");
  expect((await cli(["batch", file, "--out", out, "--overwrite", "--model", at("thesis.tex")])).code).toBe(1);
  if ("problem" in gpuStatus())
    expect((await cli(["batch", file, "--out", out, "--overwrite", "--backend", "cuda"])).code).toBe(1);
  expect(readFileSync(out, "utf8")).toBe(before);
  expect((await cli(["batch", many, "--out", join(many, "star.txt"), "--overwrite"])).code).toBe(2);
  await cliJson(["batch", file, "--out", out, "--min-period", 1, "--overwrite"]);
  expect(rowsIn(out)).toMatchObject([{ input: { settings: { minPeriod: 1 } } }]);
});

test("shards of a glob or a list part the stars, and merge with no scoring", async () => {
  const [glob, list] = [
    join(many, "?.fits"),
    oneTo(9)
      .map((star) => `${join(many, `${star}.fits`)}\r\n`)
      .join(""),
  ];
  await cliJson(["batch", glob, "--out", at("part1.jsonl"), "--shard", "1/2"]);
  await cliJson(["batch", "--list", "-", "--out", at("part2.jsonl"), "--shard", "2/2"], { input: list });
  const parts = [at("part1.jsonl"), at("part2.jsonl")];
  expect(parts.flatMap(starsIn).sort()).toEqual(oneTo(9));
  expect(Math.min(...parts.map((part) => starsIn(part).length))).toBeGreaterThan(0);

  for (const part of [...parts, parts[0]]) appendFileSync(at("all.jsonl"), readFileSync(part));
  const merged = await cliJson(["batch", glob, "--out", at("all.jsonl"), "--ranking", at("all.parquet")]);
  expect(merged.run.scored).toBe(0);
  expect(starsIn(at("all.jsonl"))).toEqual(oneTo(9));
  const ranking = await readTable(at("all.parquet"));
  const probabilities = [
    ...ranking.numbers("planet_probability").subarray(0, merged.funnel.verdicts["planet-candidate"]),
  ];
  expect(probabilities.length).toBeGreaterThan(5);
  expect(probabilities).toEqual(probabilities.toSorted((a, b) => b - a));
  await cliJson(["batch", glob, "--out", at("all.jsonl"), "--ranking", at("all.parquet")]);
});

test("a table of candidates picks the stars, and a changed row is scored again", async () => {
  const table = (duration) => `tic_id,period,epoch,duration\n1,2,2458326.2,${duration}\n2,2.037,2458326.2,2.3\n`;
  const args = ["batch", many, "--candidates", at("listed.csv"), "--out", at("listed.jsonl")];
  writeTree(scratch, { "listed.csv": table(2.3) });
  expect(await cliJson(args)).toMatchObject({
    run: { scored: 2, unlisted: COUNT - 2 },
    funnel: { starsWithCandidates: 2 },
  });
  writeTree(scratch, { "listed.csv": table(2.4) });
  expect((await cliJson(args)).run).toMatchObject({ scored: 1, skipped: 1 });
});

test("known signals are marked without scoring again, filtered out, and listed when missed", async () => {
  const args = ["batch", join(many, "[1-3].fits"), "--out", at("tonight.jsonl")];
  await cliJson(args);
  await cliJson(["batch", join(many, "2.fits"), "--out", at("earlier.jsonl")]);
  writeTree(scratch, {
    "toi.csv": "TIC ID,TOI,Period (days),TFOPWG Disposition\n1,101.01,2.0001,KP\n1,101.02,9.9,PC\n",
  });
  const summary = await cliJson([...args, "--known", at("toi.csv"), at("earlier.jsonl"), "--new-only"]);
  expect(summary).toMatchObject({
    run: { scored: 0 },
    known: { newCandidates: 1, missed: [{ star: "TIC 1", name: "TOI-101.02" }] },
  });
  const marks = Object.fromEntries(
    rowsIn(at("tonight.jsonl")).map(({ target, candidates }) => [target.id, candidates[0].known]),
  );
  expect(marks).toMatchObject({
    "TIC 1": { status: "known", name: "TOI-101.01", disposition: "KP" },
    "TIC 2": { status: "known", source: "earlier.jsonl" },
    "TIC 3": { status: "new" },
  });
  expect((await readTable(at("tonight.ranking.csv"))).strings("star_id")).toEqual(["TIC 3"]);
});

test("a star that overruns its time is an error row, and the rest go on", async () => {
  const tree = writeTree(at("slow"), { "1.fits": slowSearch.file(1), "2.fits": starFile(2) });
  const options = ["--workers", 1, "--timeout", 1.5, "--backend", "cpu", "--min-period", slowSearch.minPeriod];
  expect((await cli(["batch", tree, "--out", at("slow.jsonl"), ...options])).stdout).toMatch(
    /1\.fits: Scoring was stopped/,
  );
  expect(starsIn(at("slow.jsonl"))).toEqual([2]);
});

test("no result is lost or doubled when it, or one of its processes, is killed mid-write", async () => {
  const out = at("killed.jsonl");
  const args = ["batch", many, "--out", out, "--workers", 1];
  const run = startCli(args);
  await until(() => rowsIn(out).length >= 2, 2);
  process.kill(childrenOf(run.pid)[0], "SIGKILL");
  await until(() => rowsIn(out).length >= 8, 2);
  process.kill(run.pid, "SIGSTOP");
  expect(await cli(args)).toMatchObject({ code: 1, stderr: expect.stringMatching(/being written by process/) });
  await run.stop("SIGKILL");
  // A kill seldom lands inside a write, so tear the last line as it would.
  truncateSync(out, statSync(out).size - 100);
  const whole = rowsIn(out).length;
  expect((await cliJson(args)).run).toMatchObject({ skipped: whole, scored: COUNT - whole });
  expect(starsIn(out)).toEqual(oneTo(COUNT));
});

test("no result is lost or doubled when the disk fills", async () => {
  const out = at("full.jsonl");
  const args = ["batch", many, "--out", out];
  // Past this size a write stops part of the way through and fails, as on a full disk.
  const cramped = startProgram("sh", ["-c", 'ulimit -f 100; exec "$@"', "sh", process.execPath, executable, ...args]);
  expect(await cramped.ended).toBe(1);
  expect(cramped.stderr).toMatch(/^exovet-fast: Cannot write .*full\.jsonl.*same command again\.\n$/);
  expect(readFileSync(out, "utf8")).toMatch(/\}\n$/);
  const whole = rowsIn(out).length;
  expect((await cliJson(args)).run).toMatchObject({ skipped: whole, scored: COUNT - whole });
  expect(starsIn(out)).toEqual(oneTo(COUNT));
});
