import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { binViews } from "../../src/classifier/binning.ts";
import { readLightCurve } from "../../src/lightcurve/read.ts";
import { foldedSignalOf, prepareStar } from "../../src/pipeline/prepare.ts";
import { binaryOf, dwarfOf, planetOf, tessObserving } from "../../src/signal/simulate/population.ts";
import { simulate } from "../../src/signal/simulate/simulate.ts";
import { readCorpus } from "../../src/training/corpus.ts";
import { BINNINGS, readDataset } from "../../src/training/dataset.ts";
import { chooseSettings } from "../../src/training/presets.ts";
import { readNetwork } from "../../src/training/read-network.ts";
import { train } from "../../src/training/train.ts";
import { cli, cliJson, scratchFolder } from "../support/cli.ts";

const scratch = scratchFolder();
const at = (...parts) => join(scratch, ...parts);
const views = at("views");

const made = await cliJson(["dataset", "--simulate", 250, "--out", views]);

function changedCopy(name, file, change) {
  cpSync(views, at(name), { recursive: true });
  writeFileSync(at(name, file), change(readFileSync(at(name, file), "utf8")));
  return at(name);
}

describe("dataset", () => {
  it("simulates every label in every split, and keeps a star in one split", async () => {
    expect(
      Object.values(made.counts)
        .flatMap(Object.values)
        .every((count) => count > 0),
    ).toBe(true);
    const { examples } = await readDataset(views);
    expect(examples).toHaveLength(made.rows);
    expect(new Set(examples.map(({ starId, split }) => `${starId} ${split}`)).size).toBe(made.stars);
  });

  it("gives labelled light curves the views that scoring sees, and names what it leaves out", async () => {
    const star = dwarfOf(1);
    mkdirSync(at("curves"));
    const signals = [planetOf(star, 3.1, 8, 0.3), binaryOf(star, 4.7, 0.6, 0.5)].map((eclipser, index) => {
      const { curve, truth } = simulate({
        seed: index,
        star,
        observing: tessObserving(10, 200),
        eclipsers: [eclipser],
      });
      const lines = Array.from(curve.time, (time, point) => `${time},${curve.flux[point]}`);
      writeFileSync(at("curves", `TIC${index + 101}.csv`), `time,flux\n${lines.join("\n")}\n`);
      return { period: truth[0].periodDays, epoch: truth[0].epochBjd, duration: truth[0].durationHours };
    });
    writeFileSync(at("curves/TIC103.csv"), "time,flux\n");
    writeFileSync(at("curves/TIC104.csv"), "time,flux\n");
    const rows = ["CONFIRMED", "eb", "NTP"].map((label, index) => [
      index + 101,
      ...Object.values(signals[index % 2]),
      label,
    ]);
    writeFileSync(at("curves/labels.csv"), `tic_id,period,epoch,duration,label\n${rows.join("\n")}\n`);

    const { warnings } = await cliJson([
      "dataset",
      at("curves"),
      "--labels",
      at("curves/labels.csv"),
      "--out",
      at("own"),
    ]);
    expect(warnings).toEqual([
      expect.stringMatching(/no label for 1 star.*TIC 104/),
      expect.stringMatching(/TIC 103 is left out/),
    ]);
    const examples = new Map((await readDataset(at("own"))).examples.map((example) => [example.starId, example]));
    expect(["TIC 101", "TIC 102"].map((id) => examples.get(id).label)).toEqual(["PC", "AFP"]);
    const prepared = await prepareStar(await readLightCurve(at("curves/TIC101.csv")), signals[0]);
    const { fold, durationHours } = foldedSignalOf(prepared.signals[0], prepared.star);
    expect(examples.get("TIC 101").views).toEqual(binViews(BINNINGS.tess, fold, durationHours));
  });

  it("never writes over a folder that holds something", async () => {
    expect(await cli(["dataset", "--simulate", 1, "--out", views])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/not empty/),
    });
  });

  it.each([
    ["an unknown label", "index.csv", (text) => text.replace(",PC,", ",maybe,"), /line \d+: the label "maybe"/],
    ["a missing row", "index.csv", (text) => text.replace(/\n.*/, ""), /global.npy.*rows/],
    ["views of another format", "local.npy", () => "not numbers", /local.npy cannot be used/],
    ["a newer format", "dataset.json", () => '{"formatVersion":99}', /newer exovet-fast/],
  ])("refuses to read %s", async (name, file, change, message) => {
    await expect(readDataset(changedCopy(name, file, change))).rejects.toThrow(message);
  });

  it("keeps a star that one set holds out from the training rows of another", async () => {
    const allTrain = changedCopy("all-train", "index.csv", (text) => text.replace(/,(val|test),/g, ",train,"));
    expect((await readCorpus([views, allTrain])).train).toHaveLength(2 * (await readCorpus([views])).train.length);
  });
});

describe("train", () => {
  const options = { datasets: [views], seed: 1, settings: chooseSettings("tiny") };
  const networkIn = (name) => readFileSync(at(name, "model.onnx")).toString("base64");

  it("learns, and writes a model that evaluate measures alike through ONNX", async () => {
    const changes = ["--epochs", 12, "--set", "batchSize=16", "teachers=2"];
    const { validation } = await cliJson(["train", views, "--preset", "tiny", "--out", at("model"), ...changes]);
    const result = await cliJson([
      "evaluate",
      views,
      "--model",
      at("model"),
      "--split",
      "val",
      "--report",
      at("report.html"),
    ]);
    expect(result.planet.rocAuc).toBeGreaterThan(0.8);
    for (const task of ["planet", "triage"]) {
      for (const [name, value] of Object.entries(validation[task])) expect(result[task][name]).toBeCloseTo(value, 4);
    }
    const [low, high] = result.intervals.planet.accuracy;
    expect(low < result.planet.accuracy && result.planet.accuracy < high).toBe(true);
    expect(result.confusion.counts.map((row) => row.reduce((a, b) => a + b))).toEqual(Object.values(made.counts.val));
    const report = readFileSync(at("report.html"), "utf8");
    expect(report.match(/<svg/g)).toHaveLength(9);
    expect(report).not.toMatch(/NaN/);
  });

  it("resumes an interrupted run to the very network that an unbroken one makes", async () => {
    await train({ ...options, out: at("unbroken") });
    const interrupt = (done) => {
      if (done > 1.2) throw new Error("interrupted");
    };
    await expect(train({ ...options, out: at("broken"), onProgress: interrupt })).rejects.toThrow("interrupted");
    const progress = [];
    await train({ ...options, out: at("broken"), onProgress: (done) => progress.push(done) });
    expect(Math.floor(progress[0])).toBe(1);
    expect(networkIn("broken")).toBe(networkIn("unbroken"));
    await train({ ...options, out: at("broken") });
    await expect(train({ ...options, out: at("broken"), seed: 2 })).rejects.toThrow("holds another model");
    await train({ ...options, out: at("broken"), seed: 2, overwrite: true });
    expect(networkIn("broken")).not.toBe(networkIn("unbroken"));
  });

  it("starts from a shipped model's weights, but not from another architecture's", async () => {
    const settings = chooseSettings("standard", ["learningRate=1e-9", "teachers=0"], 1);
    await train({ ...options, settings, out: at("tuned"), from: "tess" });
    const parent = readNetwork("tess").weights;
    expect(readNetwork(at("tuned")).weights.every((weight, place) => Math.abs(weight - parent[place]) < 1e-6)).toBe(
      true,
    );
    await expect(train({ ...options, out: at("tuned"), from: "tess" })).rejects.toThrow(/another architecture/);
  });

  it.each([
    [["--preset", "huge"], /no preset "huge"/],
    [["--set", "speed=9"], /no setting "speed"/],
    [["--epochs", 0], /epochs/],
  ])("calls %j bad usage", async (args, message) => {
    expect(await cli(["train", views, "--out", at("never"), ...args])).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(message),
    });
  });
});

it("compare searches a grid over folds, and finds that learning beats not learning", async () => {
  const search = ["--presets", "tiny", "--set", "batchSize=16", "--epochs", 6, "--grid", "learningRate=1e-2/1e-9"];
  const result = await cliJson([
    "compare",
    views,
    ...search,
    "--folds",
    4,
    "--seeds",
    1,
    "--out",
    at("grid"),
    "--report",
    at("grid.html"),
  ]);
  expect(result.variants.map(({ runs }) => runs.map(({ fold }) => fold))).toEqual([
    [0, 1, 2, 3],
    [0, 1, 2, 3],
  ]);
  const difference = result.differences.find(({ figure }) => figure === "rocAuc");
  expect(difference).toMatchObject({ against: "tiny learningRate=1e-9", pairs: 4 });
  expect(difference.meanDifference).toBeGreaterThan(0.1);
  expect(difference.bonferroniPValue).toBeCloseTo(Math.min(1, difference.pValue * result.differences.length), 9);
  expect(readFileSync(at("grid.html"), "utf8")).toContain("Paired differences");
});
