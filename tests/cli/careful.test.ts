import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { formatCsv } from "../../src/formats/csv.ts";
import { csvOf, population } from "../catalog/population.ts";
import { cli, cliJson, scratchFolder } from "../support/cli.ts";
import { starFile } from "../support/survey-stars.ts";

const scratch = scratchFolder();
const written = (name, content) => {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
};
const star = written("star.fits", starFile(25155310));
const table = written("table.csv", csvOf(population(80)));

test.each([
  ["ranking.csv", ["catalog", "rank", table, "--out"]],
  ["ranking.json", ["catalog", "rank", table, "--out"]],
  ["memberships.csv", ["catalog", "cluster", table, "--out"]],
  ["clustering.json", ["catalog", "cluster", table, "--save"]],
  ["report.html", ["vet", star, "--report"]],
])("a rerun replaces its own %s, but not the user's", async (name, command) => {
  const run = () => cli([...command, join(scratch, name)]);
  expect([(await run()).code, (await run()).code]).toEqual([0, 0]);
  const own = readFileSync(join(scratch, name), "utf8");
  const mine = name.endsWith(".csv") ? own.replace("\n", ",notes\n") : "my notes";
  written(name, mine);
  expect(await run()).toMatchObject({ code: 1, stderr: expect.stringContaining("would replace") });
  expect(readFileSync(join(scratch, name), "utf8")).toBe(mine);
});

test.each([
  ["--stars", "tic,teff\n25155310,5.8\n", /temperature in K/],
  ["--stars", "tic,radius\n2.52E+07,1.2\n", /has been rounded/],
  ["--known", "tic,period\n2.52E+07,3.2\n", /has been rounded/],
  ["--known", "tic,period\n25155310,#DIV/0!\n", /line 2.*DIV/],
])("%s names the cause in %j", async (flag, text, message) => {
  expect(await cli(["score", star, flag, written("slip.csv", text)])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(message),
  });
});

test("a table of stars that lacks this one says so", async () => {
  const { warnings } = await cliJson(["score", star, "--stars", written("others.csv", "tic,radius\n7,1.2\n8,1\n")]);
  expect(warnings.join()).toMatch(/no usable values for TIC 25155310/);
});

test("a terminal's escapes do not reach a table", () => {
  expect(formatCsv([["a\u001b[2Jb"]])).toBe("a\ufffd[2Jb\n");
});
