import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { explainCandidates } from "../../src/catalog/explain/explain.ts";
import { loadCatalogModel } from "../../src/catalog/model/model.ts";
import { trainCatalogModel } from "../../src/catalog/model/train.ts";
import { readCandidateTable } from "../../src/catalog/tables/read.ts";
import { cli, cliJson, scratchFolder } from "../support/cli.ts";
import { csvOf, fileIn, population, TCE } from "./population.ts";

const folder = scratchFolder();
const signals = population(600);
const file = (name, rows, layout) => fileIn(folder, name, csvOf(rows, layout));
const tce = file("tce.csv", signals);
const koi = file("koi.csv", signals, { kepid: "star", koi_tce_plnt_num: "number", koi_disposition: "label" });
const model = join(folder, "model");
const WITHOUT_XGBOOST = { env: { EXOVET_XGBOOST: join(folder, "absent.so") } };
let summary = null;

beforeAll(async () => {
  summary = await cliJson(["catalog", "train", tce, "--labels", koi, "--features", "paper", "--out", model]);
});

test("training learns a planted rule, and the clusters", () => {
  expect(summary.rows).toMatchObject({ labelled: 600, heldOut: 120 });
  expect(summary.features).toHaveLength(7);
  for (const figure of [summary.accuracy, summary.macroF1, summary.rocAuc, summary.surrogate.all.accuracy]) {
    expect(figure).toBeGreaterThan(0.95);
  }
});

test("labels cannot be learnt from a star's other rows, from scores, or from blanks", async () => {
  // Each star's rows are alike and share a label, which nothing measured foretells.
  const stars = signals
    .slice(0, 150)
    .map((signal, star) => ({ ...signal, star: star + 1, isPlanet: signals[star + 300].snr > 24 }));
  const layout = {
    ...TCE,
    koi_disposition: ({ isPlanet }) => (isPlanet ? "CONFIRMED" : "FALSE POSITIVE"),
    koi_score: ({ isPlanet }) => Number(isPlanet),
    koi_fpflag_ss: ({ isPlanet }) => Number(!isPlanet),
    koi_kepmag: ({ isPlanet }) => (isPlanet ? 12 : null),
  };
  const table = await readCandidateTable(file("leaky.csv", [...stars, ...stars, ...stars], layout));
  const { summary } = trainCatalogModel(table, { folds: 2 });
  expect(summary.rows.heldOut).toBe(450);
  expect(summary.rocAuc).toBeLessThan(0.7);
  expect(summary.warnings).toEqual([expect.stringMatching(/give the label away: magnitude/)]);
});

test("an explanation needs no XGBoost, adds up, and finds the planted threshold", async () => {
  const row = signals.findIndex(({ label, snr }) => label === "CONFIRMED" && snr < 21 && snr > 20);
  const name = `KIC ${signals[row].star}-${signals[row].number}`;
  const { global, rows } = await cliJson(
    ["catalog", "explain", tce, "--model", model, "--rows", name],
    WITHOUT_XGBOOST,
  );
  const [{ verdict, terms, margin, expectedMargin, counterfactual, agreement, words }] = rows;
  expect([verdict, terms[0].feature]).toEqual(["CONFIRMED", "snr"]);
  for (const method of ["shap", "path"]) {
    expect(terms.reduce((total, term) => total + term[method], expectedMargin)).toBeCloseTo(margin, 4);
  }
  expect(agreement.shapLime).toBeGreaterThan(0.8);
  expect(counterfactual).toMatchObject({
    verdict: "CANDIDATE",
    changes: [{ quantity: "snr", to: expect.closeTo(18, -0.1) }],
  });
  expect(words).toMatch(/For CONFIRMED: SNR = 2.* It would be CANDIDATE with SNR/);
  expect(global.words).toMatch(/CANDIDATE goes with a low SNR/);
});

test("the surrogate explains the clusters, to which the SNR adds nothing", async () => {
  const { explanation } = explainCandidates(
    await readCandidateTable(tce),
    { target: "surrogate" },
    loadCatalogModel(model),
  );
  expect(explanation.rows.map(({ verdict }) => verdict)).toEqual(["C0", "C1", "C2"]);
  expect(explanation.global.features.at(-1).feature).toBe("snr");
});

test("a model that is damaged or too new is refused", () => {
  const copy = join(folder, "copy");
  cpSync(model, copy, { recursive: true });
  fileIn(copy, "disposition.trees", readFileSync(join(model, "disposition.trees")).reverse());
  expect(() => loadCatalogModel(copy).disposition).toThrow(/does not match its manifest/);
  fileIn(copy, "manifest.json", '{"formatVersion": 2}');
  expect(() => loadCatalogModel(copy)).toThrow(/newer exovet-fast/);
});

test.each([
  ["no labels", [], {}, /has no labels.*--labels/],
  ["no XGBoost", ["--labels", koi], WITHOUT_XGBOOST, /setup xgboost/],
])("training with %s says what to do", async (_, args, options, message) => {
  expect(await cli(["catalog", "train", tce, ...args], options)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(message),
  });
});

test("the report is one page that loads nothing, and keeps names as text", async () => {
  const out = join(folder, "report.html");
  const named = file("named.csv", signals, { ...TCE, name: ({ star }) => `<script>${star}`, label: "label" });
  await cliJson(["catalog", "report", named, "--features", "paper", "--out", out]);
  const page = readFileSync(out, "utf8");
  expect(page.match(/<svg/g)).toHaveLength(19);
  expect(page).toContain("&lt;script&gt;");
  expect(page).not.toMatch(/<script|NaN|undefined| (?:src|href)=/);
});

test("without XGBoost the report explains a shipped model, and says so", async () => {
  const { tce_model_snr, ...withoutSnr } = TCE;
  const { warnings } = await cliJson(
    ["catalog", "report", file("few.csv", signals.slice(0, 30), withoutSnr), "--out", join(folder, "few.html")],
    WITHOUT_XGBOOST,
  );
  expect(warnings.join(" ")).toMatch(/a shipped one is explained.*setup xgboost/);
  expect(readFileSync(join(folder, "few.html"), "utf8")).toContain("<li>few.csv has no SNR");
});
