import { describe, expect, test } from "vitest";
import { measure } from "../../src/catalog/tables/context.ts";
import { readCandidateTable } from "../../src/catalog/tables/read.ts";
import { scratchFolder } from "../support/cli.ts";
import { csvOf, fileIn, population, TCE } from "./population.ts";

const folder = scratchFolder();
const signals = population(40);
const file = (name, rows, layout) => fileIn(folder, name, csvOf(rows, layout));
const tce = file("tce.csv", signals);
const labels = signals.map(({ label }) => label);

describe("layouts", () => {
  test.each([
    ["KOI", ["kepid", "koi_period", "koi_duration", "koi_depth"], "KIC 1000"],
    ["the archive's TOI", ["tid", "pl_orbper", "pl_trandurh", "pl_trandep"], "TIC 1000"],
    ["ExoFOP's TOI", ["TIC ID", "Period (days)", "Duration (hours)", "Depth (ppm)"], "TIC 1000"],
    ["SPOC", ["ticid", "tce_period", "tce_duration", "tce_depth"], "TIC 1000"],
  ])("%s columns are found", async (_, [star, period, duration, depth], id) => {
    const layout = {
      [star]: "star",
      [period]: "periodDays",
      [duration]: "durationHours",
      [depth]: "depthPpm",
      toi: () => 101.01,
    };
    const table = await readCandidateTable(file("layout.csv", signals, layout));
    const { periodDays, durationHours, depthPpm } = measure(table);
    expect(signals[0]).toMatchObject({
      periodDays: periodDays[0],
      durationHours: durationHours[0],
      depthPpm: depthPpm[0],
    });
    expect([table.starIds[0], table.nameOf(0)]).toEqual([id, "TOI-101.01"]);
  });

  test("a mapping outranks known names, and keeps the unit in the column's own", async () => {
    const path = fileIn(folder, "own.csv", "period,orbit (hours),length,dip_ppt\n99,48,3,1.5\n");
    const table = await readCandidateTable(path, {
      columns: { period: "orbit (hours)", duration: "length", depth: "dip_ppt" },
    });
    expect(Object.values(measure(table)).map(([value]) => value)).toEqual([2, 3, 1500]);
  });

  test("a missing column is named, with the way to map it", async () => {
    const table = await readCandidateTable(fileIn(folder, "bare.csv", "period,depth\n1,2\n"));
    expect(() => measure(table)).toThrow(/no column named duration.*--columns duration=NAME/);
  });

  test("results give a row for each candidate, and say what they could not", async () => {
    const candidates = [2, 5].map((periodDays) => ({
      periodDays,
      durationHours: 2,
      depthPpm: 500,
      fit: { impact: 0.3 },
    }));
    const lines = [
      { schemaVersion: 1, target: { id: "TIC 7", star: { radiusSun: 0.5 } }, candidates },
      { schemaVersion: 1, target: { id: null }, candidates: [], error: { message: "unreadable" } },
    ].map((line) => JSON.stringify(line));
    const table = await readCandidateTable(fileIn(folder, "night.jsonl", `${lines.join("\n")}\n{"schemaV`));
    const { periodDays, radiusSun, impact, signalsOnStar } = measure(table);
    expect([periodDays, radiusSun, impact, signalsOnStar].map((column) => column[1])).toEqual([5, 0.5, 0.3, 2]);
    expect(table.warnings.join(" ")).toMatch(/cut short.*1 failure/);
    await expect(readCandidateTable(fileIn(folder, "new.jsonl", '{"schemaVersion":2}\n'))).rejects.toThrow(/newer/);
  });
});

describe("joins", () => {
  const koi = { kepid: "star", koi_tce_plnt_num: "number", koi_period: "periodDays", koi_disposition: "label" };

  test("by star and number, among the latest search's rows only", async () => {
    const layout = { ...koi, koi_kepmag: () => 12, koi_tce_delivname: ({ star }) => (star === 1000 ? "dr24" : "dr25") };
    const table = await readCandidateTable(tce, { labels: file("koi.csv", signals.toReversed(), layout) });
    expect(table.dispositions).toEqual(["", "", ...labels.slice(2)]);
    expect(Array.from(table.values("magnitude").slice(1, 3))).toEqual([Number.NaN, 12]);
  });

  test("by period where two searches number the signals differently", async () => {
    const renumbered = file("other.csv", signals, { ...koi, koi_tce_plnt_num: ({ number }) => 3 - number });
    expect((await readCandidateTable(tce, { labels: renumbered })).dispositions).toEqual(labels);
  });

  test("never across catalogues", async () => {
    const { kepid, ...rest } = koi;
    const tess = file("tess.csv", signals, { tic_id: "star", ...rest });
    await expect(readCandidateTable(tce, { labels: tess })).rejects.toThrow(/No row of .* matches/);
  });

  test("a table of stars overrides the candidates' own values", async () => {
    const table = await readCandidateTable(tce, { stars: fileIn(folder, "stars.csv", "kepid,radius\n1000,7\n") });
    expect(Array.from(table.values("radiusSun").slice(1, 3))).toEqual([7, signals[2].radiusSun]);
  });
});

test("a signal is compared with its star's others, and with other stars' ephemerides", async () => {
  const rows = [
    { star: 1, periodDays: 3, epoch: 100, depthPpm: 50 },
    { star: 1, periodDays: 6, epoch: 101, depthPpm: 50 },
    { star: 2, periodDays: 3, epoch: 130, depthPpm: 5000 },
  ].map((row) => ({ ...signals[0], ...row }));
  const context = measure(await readCandidateTable(file("twins.csv", rows, { ...TCE, tce_time0bk: "epoch" })));
  expect(Array.from(context.periodTwins)).toEqual([1, 0, 1]);
  expect(Array.from(context.harmonicGap)).toEqual([0, 0, Number.NaN]);
  expect(context.twinDepthRatio[0]).toBe(100);
});
