import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { clusterCandidates } from "../../src/catalog/cluster/analyse.ts";
import { CandidateTable } from "../../src/catalog/tables/candidate-table.ts";
import { readCandidateTable } from "../../src/catalog/tables/read.ts";
import { ArrayTable } from "../../src/formats/array-table.ts";
import { readTable } from "../../src/formats/table.ts";
import { cli, cliJson, scratchFolder } from "../support/cli.ts";
import { hasRealData, realData } from "../support/real-data.ts";
import { csvOf, fileIn, population, REGIMES, TCE } from "./population.ts";

const folder = scratchFolder();
const signals = population(600);
const path = fileIn(folder, "tce.csv", csvOf(signals, { ...TCE, label: ({ regime }) => ["PC", "AFP", "NTP"][regime] }));

test("ten rows cluster with no options", async () => {
  const { summary } = clusterCandidates(await readCandidateTable(fileIn(folder, "ten.csv", csvOf(population(10)))));
  expect(summary.clusterings.map(({ k }) => k)).toEqual([2, 3]);
});

test("planted regimes are found, saved, and given to new rows", async () => {
  const [saved, placed] = [join(folder, "regimes.json"), join(folder, "placed.csv")];
  const summary = await cliJson(["catalog", "cluster", path, "--k", 2, 3, 4, "--save", saved, "--backend", "cpu"]);
  const [, three] = summary.clusterings;
  expect(summary).toMatchObject({ suggestedK: 3, backend: "cpu" });
  expect(three.stability.mean).toBeGreaterThan(0.98);
  expect(summary.coherence).toMatchObject({ purity: 1, adjustedRandIndex: 1, classOfCluster: ["PC", "AFP", "NTP"] });
  expect(summary.clusters[1].regime).toBe("mid-period, deep");
  // 20,000 ppm on a Sun is 15.4 Earth radii.
  expect(summary.clusters[1].stellar.medianRadiusEarth).toBeCloseTo(15.4, -0.3);
  // Every row pulls a little on every centre, so each need only lie within its regime's own scatter.
  REGIMES.forEach((regime, at) => {
    for (const [name, value] of Object.entries(regime))
      expect(Math.abs(Math.log10(three.centroids[at][name] / value))).toBeLessThan(0.1);
  });

  const fresh = population(30, 2).with(4, { ...signals[4], depthPpm: 0 });
  const { stderr } = await cli(["catalog", "cluster", "-", "--clustering", saved, "--out", placed], {
    input: csvOf(fresh),
  });
  const rows = await readTable(placed);
  expect(Array.from(rows.numbers("cluster"))).toEqual(fresh.map(({ regime }) => regime).with(4, Number.NaN));
  expect(rows.strings("reason")[4]).toBe("the depth is not above zero");
  expect(stderr).toContain("Left out 1 row where the depth is not above zero (line 6)");
});

test("features may be any columns, and m any fuzziness", async () => {
  const table = await readCandidateTable(path);
  const fpc = (m) =>
    clusterCandidates(table, { k: [3], m, features: ["log:tce_depth", "period"], bootstrap: 0 }).summary.clusterings[0]
      .fpc;
  expect(fpc(1.2)).toBeGreaterThan(0.999);
  expect(fpc(5)).toBeLessThan(0.7);
});

test("a large table's silhouette says that it is sampled", () => {
  const many = population(100_001);
  const columns = new Map(
    ["periodDays", "durationHours", "depthPpm"].map((name) => [name, many.map((signal) => signal[name])]),
  );
  const { summary } = clusterCandidates(new CandidateTable(new ArrayTable("many", columns)), { k: [3], bootstrap: 0 });
  expect(summary.clusterings[0]).toMatchObject({ isSilhouetteSampled: true, silhouetteRows: 40_000 });
  expect(summary.warnings).toEqual([expect.stringContaining("has no SNR")]);
});

test.each([
  [["--k", 1], 2, /k\.0/],
  [["--columns", "perod=x"], 2, /period, epoch/],
  [["--features", "nothing"], 1, /no column named nothing/],
  [["--out", path], 2, /is an input/],
  [["--clustering", fileIn(folder, "new.json", '{"formatVersion": 2}')], 1, /newer exovet-fast/],
])("%j is refused", async (args, code, message) => {
  expect(await cli(["catalog", "cluster", path, ...args])).toMatchObject({
    code,
    stderr: expect.stringMatching(message),
  });
  expect(readFileSync(path, "utf8")).toMatch(/^kepid,/);
});

describe.skipIf(!hasRealData)("Kepler DR25 (needs EXOVET_DATA)", () => {
  test("gives the published correlations, indices and centroids", async () => {
    const summary = await cliJson(["catalog", "cluster", realData("catalogs/dr25_tce.csv.gz"), "--bootstrap", 0]);
    const shown = (rows, names, digits) => rows.map((row) => names.map((name) => row[name].toFixed(digits)).join(" "));
    expect(shown(summary.correlations, ["pearson", "pearsonLog", "spearman"], 3)).toEqual([
      "0.261 0.405 0.422",
      "-0.086 0.381 0.496",
      "-0.087 -0.069 -0.219",
      "-0.025 0.048 0.068",
      "-0.027 -0.004 -0.084",
      "0.382 0.300 0.190",
    ]);
    expect(shown(summary.clusterings, ["fpc", "xieBeni", "silhouette"], 4)).toEqual([
      "0.7035 0.4311 0.3451",
      "0.5585 0.4962 0.2983",
      "0.4962 0.4916 0.2671",
      "0.4509 0.4743 0.2407",
      "0.4026 0.6481 0.2368",
    ]);
    const published = [
      1.6224, 3.7265, 60.2973, 56.4884, 30.3175, 3.3581, 655.7483, 104.502, 201.593, 10.9764, 676.4731, 62.0504,
    ];
    summary.clusterings[1].centroids.flatMap(Object.values).forEach((value, at) => {
      expect(value / published[at]).toBeCloseTo(1, 4);
    });
  });
});
