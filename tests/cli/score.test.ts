import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../src/base/package.ts";
import { resultSchema } from "../../src/base/result.ts";
import { cli, cliJson, scratchFolder } from "../support/cli.ts";
import { hasRealData, realData } from "../support/real-data.ts";

const scratch = scratchFolder();
const example = packagePath("examples/simulated-planet.csv.gz");
const [truth] = JSON.parse(readFileSync(packagePath("examples/simulated-planet.truth.json"), "utf8")).signals;

function written(name, content) {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

describe("score", () => {
  test("finds the example's planet, and draws its fold", async () => {
    const { code, stdout, stderr } = await cli(["score", example]);
    expect([code, stderr]).toEqual([0, ""]);
    expect(stdout).toMatch(/PLANET CANDIDATE[\s\S]*period\s+3\.(70|69)[\s\S]*•/);
  });

  test("scores each signal of a table, and takes the star from another", async () => {
    const table = written(
      "signals.csv",
      `name,period,epoch,duration\nb,3.7,${truth.epochBjd},2.7\nghost,5.3,2458326,3\n`,
    );
    const stars = written("star.csv", "radius,teff\n2,6000\n");
    const { candidates } = resultSchema.parse(
      await cliJson(["score", example, "--candidates", table, "--stars", stars]),
    );
    expect(candidates.map(({ name, verdict }) => [name, verdict])).toEqual([
      ["b", "planet-candidate"],
      ["ghost", "inconclusive"],
    ]);
    expect(candidates[0].radiusEarth).toBeCloseTo(7, 0);
  });

  test.each([
    ["missing", () => join(scratch, "absent.fits")],
    ["empty", () => written("empty.fits", "")],
    ["truncated", () => written("cut.csv.gz", readFileSync(example).subarray(0, 5000))],
    ["foreign", () => process.execPath],
    [
      "all-NaN",
      () =>
        written(
          "nan.csv",
          `time,flux\n${Array.from({ length: 99 }, (_, row) => `${2458325 + row / 48},nan`).join("\n")}`,
        ),
    ],
  ])("names a file that is %s, in one line", async (_, path) => {
    const { code, stdout, stderr } = await cli(["score", path(), "--json"]);
    expect([code, stdout]).toEqual([1, ""]);
    expect(stderr).toMatch(/^exovet-fast: [^\n]+\n$/);
    expect(stderr).toContain(path().split("/").at(-1));
  });

  test.each([[["--period", "soon"]], [["--period", "0"]], [["--perod", "3"]], [["--period"]]])(
    "takes %j for bad usage",
    async (args) => {
      const { code, stderr } = await cli(["score", example, ...args]);
      expect(code).toBe(2);
      expect(stderr).toMatch(/peri?od/);
    },
  );
});

describe("simulate", () => {
  test("injects into a file, writes the truth beside it and overwrites nothing unasked", async () => {
    const out = join(scratch, "injected.csv");
    const args = ["simulate", "--into", example, "--period", 6.1, "--planet-radius", 8, "--out", out];
    const { signals } = await cliJson(args);
    expect(JSON.parse(readFileSync(join(scratch, "injected.truth.json"), "utf8"))).toMatchObject({
      formatVersion: 1,
      signals,
    });
    const { candidates } = await cliJson(["score", out]);
    expect(candidates.map(({ periodDays }) => periodDays.toFixed(1))).toEqual(["6.1", "3.7"]);
    expect(candidates[0].depthPpm / signals[0].depthPpm).toBeCloseTo(1, 1);
    expect(await cli(args)).toMatchObject({ code: 1, stderr: expect.stringContaining("--overwrite") });
  });
});

test("doctor reports the parts, and setup names them when asked for another", async () => {
  expect((await cliJson(["doctor"])).parts).toContainEqual(expect.objectContaining({ name: "addon", isReady: true }));
  expect(await cli(["setup", "teleporter"])).toMatchObject({ code: 2, stderr: expect.stringContaining("addon") });
});

describe.skipIf(!hasRealData)("real stars (needs EXOVET_DATA)", () => {
  test("WASP-126 b is a planet candidate, with its epoch in BJD or BTJD or with none", async () => {
    const known = ["--period", 3.28879, "--duration", 3.44];
    for (const args of [[...known, "--epoch", 2458327.519958], [...known, "--epoch", 1327.519958], []]) {
      const { target, candidates } = await cliJson(["score", realData("curves/tess/TIC25155310"), ...args]);
      expect(target).toMatchObject({ id: "TIC 25155310", mission: "TESS" });
      expect(candidates[0]).toMatchObject({
        verdict: "planet-candidate",
        periodDays: expect.closeTo(3.2888, 2.5),
        epochBjd: expect.closeTo(2458327.52, 2),
      });
      expect(candidates[0].depthPpm / 7006).toBeCloseTo(1, 1);
    }
  });

  test("the KOI table gives Kepler-227 its two planets, scored by the Kepler model", async () => {
    const args = [
      "score",
      realData("curves/kepler/KIC10797460"),
      "--candidates",
      realData("catalogs/koi_cumulative.csv.gz"),
    ];
    const { candidates, provenance } = await cliJson(args);
    expect(candidates.map(({ name, verdict }) => `${name} ${verdict}`)).toEqual([
      "K00752.01 planet-candidate",
      "K00752.02 planet-candidate",
    ]);
    expect(provenance.model).toMatch(/^kepler/);
  });
});
