import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { assessCandidate } from "../../src/catalog/assess.ts";
import { candidateAssessmentSchema } from "../../src/catalog/assessment.ts";
import { rankCandidates } from "../../src/catalog/rank.ts";
import { rankingSchema } from "../../src/catalog/ranking.ts";
import { CandidateTable } from "../../src/catalog/tables/candidate-table.ts";
import { readCandidateTable } from "../../src/catalog/tables/read.ts";
import { tableOfRecords } from "../../src/catalog/tables/records.ts";
import { killAll, startServer } from "../support/background.ts";
import { cli } from "../support/cli.ts";
import { hasRealData, realData } from "../support/real-data.ts";

afterAll(killAll);

const star = { teffK: 5600, logg: 4.45, radiusSun: 0.95, magnitude: 10 };
const planet = { periodDays: 12, durationHours: 3.6, depthPpm: 650, snr: 30 };
const binary = { periodDays: 0.7, durationHours: 3, depthPpm: 150_000, snr: 900 };
const rank = (rows, options) => rankCandidates(new CandidateTable(tableOfRecords(rows, "rows")), options);

const CSV = `name,period,duration,depth,snr,st_rad,tmag,disposition
binary,0.7,3,150000,900,0.95,10,PC
=single(),,5,900,12,0.95,10,PC
faint,12,3.6,650,8,0.95,15,PC
bright,12,3.6,650,30,0.95,10,CP
`;

test("every row is kept, in order of promise, with its reason", async () => {
  const { stdout, stderr } = await cli(["catalog", "rank", "-"], { input: CSV });
  const [, ...lines] = stdout.trim().split("\n");
  expect(lines.map((line) => line.split(",").slice(0, 3).join())).toEqual([
    "1,4,bright",
    "2,3,faint",
    "3,1,binary",
    `,2,"'=single()"`,
  ]);
  expect(lines[2]).toContain("too large for a planet");
  expect(lines[3]).toContain("No score: the period is missing.");
  expect(stderr).toContain("No score for 1 row where the period is missing (line 3)");
});

test("a spreadsheet's row of totals is no signal", () => {
  const { rows } = rank([
    { name: "Total", ...planet },
    { name: "b", ...planet },
  ]);
  expect(rows.map(({ name, rank }) => [name, rank])).toEqual([
    ["b", 1],
    ["Total", null],
  ]);
});

test("a label moves no score, and moves the order only when asked to", () => {
  const rows = [
    { ...planet, ...star, label: "CP" },
    { ...binary, ...star, label: "PC" },
  ];
  const priorities = ({ rows }) => rows.map(({ priority }) => priority);
  const blind = priorities(rank(rows.map(({ label, ...row }) => row)));
  expect(priorities(rank(rows))).toEqual(blind);
  expect(priorities(rank(rows, { openFirst: true }))).toEqual(blind.toReversed());
});

test("our own results are ranked by their light curves' probabilities and verdicts", () => {
  const result = (id, probability, verdict) => ({
    schemaVersion: 1,
    target: { id, star },
    candidates: [{ ...planet, probabilities: { planet: probability }, verdict }],
  });
  const { rows, model } = rank([result("KIC 1", 0.9, "false-positive"), result("KIC 2", 0.6, "planet-candidate")]);
  expect([model, ...rows.map(({ planetProbability }) => planetProbability)]).toEqual(["kepler", 0.6, 0.9]);
  expect(rows[1].reason).toContain("judged a false positive");
});

test("any values give a well-formed row each", () => {
  const value = fc.oneof(fc.double(), fc.double({ min: 0.1, max: 1000 }), fc.constantFrom(null, "", "text"));
  const row = fc.record(
    Object.fromEntries(Object.keys({ ...planet, ...star, impact: 0 }).map((name) => [name, value])),
  );
  const isWellFormed = (rows) => {
    const ranking = rankingSchema.parse(rank(rows));
    expect(ranking.rows.map((ranked) => ranked.row).sort()).toEqual(rows.map((_, at) => at + 1));
    expect(ranking.rows.every(({ priority }) => priority >= 0 && priority <= 1)).toBe(true);
  };
  fc.assert(fc.property(fc.array(row, { minLength: 1, maxLength: 8 }), isWellFormed), { seed: 1, numRuns: 60 });
});

test.each(["Kepler", "TESS"])("the shipped %s model tells one planet from one binary", (mission) => {
  const [good, bad] = [planet, binary].map((signal) =>
    candidateAssessmentSchema.parse(assessCandidate(signal, star, mission)),
  );
  expect(good.planetProbability).toBeGreaterThan(0.6);
  expect(bad.planetProbability).toBeLessThan(0.2);
  expect(bad.leadingTerms[0].shap).toBeLessThan(0);
  expect(assessCandidate(planet, {}, mission).planetProbability).toBeGreaterThan(0.5);
  expect(assessCandidate({ ...planet, periodDays: null }, star, mission)).toBeNull();
});

test("POST /v1/catalog/rank takes a file or JSON, and no model but a shipped one", async () => {
  const server = await startServer(["--workers", 1]);
  const post = (query, body, headers) =>
    fetch(`${server.url}/v1/catalog/rank?${query}`, { method: "POST", body, headers });
  const { rows } = await (await post("open-first&columns=duration=length", CSV.replace("duration", "length"))).json();
  expect(rows.map(({ name }) => name)).toEqual(["faint", "binary", "bright", "=single()"]);
  const json = JSON.stringify({ rows: [planet], model: "kepler" });
  expect(await (await post("", json, { "content-type": "application/json" })).json()).toMatchObject({
    model: "kepler",
    scored: 1,
  });
  expect((await post("model=my-model", CSV)).status).toBe(400);
  expect((await post("", "a,b\n1,2\n")).status).toBe(422);
  await server.stop();
});

describe.skipIf(!hasRealData)("downloaded tables (need EXOVET_DATA)", () => {
  test.each([
    ["koi_cumulative", "kepler"],
    ["toi_exofop", "tess"],
    ["toi_archive", "tess"],
    ["spoc_tcestats_s0001", "tce"],
  ])("%s is ranked by the %s model", async (name, model) => {
    const table = await readCandidateTable(realData(`catalogs/${name}.csv.gz`));
    const ranking = rankCandidates(table);
    expect([ranking.model, ranking.rows.length]).toEqual([model, table.rowCount]);
    expect(ranking.scored / table.rowCount).toBeGreaterThan(0.95);
  });

  test("8,053 usable detections have a KOI's label", async () => {
    const table = await readCandidateTable(realData("catalogs/dr25_tce.csv.gz"), {
      labels: realData("catalogs/koi_cumulative.csv.gz"),
    });
    expect(table.dispositions.filter((label, row) => label && table.values("depthPpm")[row] > 0)).toHaveLength(8053);
  });
});
