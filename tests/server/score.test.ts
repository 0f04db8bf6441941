import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { resultSchema } from "../../src/base/result.ts";
import { vetResultSchema } from "../../src/base/vet-result.ts";
import { parseLightCurve, score } from "../../src/index.ts";
import { killAll, startServer } from "../support/background.ts";
import { pixelFile, spocFile } from "../support/fits.ts";
import { simulatedStar, starFile } from "../support/survey-stars.ts";

const file = starFile(7);
const { time, flux, ephemeris } = simulatedStar();
const JSON_TYPE = { "content-type": "application/json" };
let server: Awaited<ReturnType<typeof startServer>>;

beforeAll(async () => {
  server = await startServer(["--workers", 1, "--max-body-mb", 1, "--max-unpacked-mb", 2]);
});
afterAll(killAll);

async function post(query, body, headers = {}) {
  const url = `${server.url}/v1/score?${new URLSearchParams(query)}`;
  const response = await fetch(url, { method: "POST", body, headers, duplex: "half" });
  return { status: response.status, type: response.headers.get("content-type"), answer: await response.json() };
}

function formOf(...entries) {
  const form = new FormData();
  for (const [name, value] of entries) form.append(name, typeof value === "string" ? value : new Blob([value]));
  return form;
}

test("a raw file, plain or gzipped, gets the library's result", async () => {
  const expected = await score(await parseLightCurve([{ name: "star", bytes: file }]), ephemeris);
  expect(expected.candidates[0].verdict).toBe("planet-candidate");
  for (const body of [file, gzipSync(file)]) {
    const { answer } = await post({ ...ephemeris, name: "star" }, body);
    expect(resultSchema.parse(answer).candidates).toEqual(expected.candidates);
    expect(answer.provenance).toEqual(expected.provenance);
  }
});

test("a form's files are stitched, and its text is options", async () => {
  const form = formOf(["file", file], ["file", starFile(7, { sector: 2 })], ["min-period", "1"], ["epoch", ""]);
  const { answer } = await post({ arrays: "" }, form);
  expect(answer.provenance.files).toHaveLength(2);
  expect(answer.candidates[0].periodDays).toBeCloseTo(3.1, 2);
  expect(Math.min(...answer.arrays.periodogram.periodDays)).toBeGreaterThan(0.9);
});

test("JSON takes nulls, flags and options", async () => {
  const quality = flux.map((_, row) => (row === 1 ? 32 : 0));
  const body = {
    time,
    flux: [null, ...flux.slice(1)],
    fluxErr: null,
    quality,
    mission: "tess",
    timeSystem: "BTJD",
    radius: 2,
  };
  const { answer } = await post(ephemeris, JSON.stringify(body), JSON_TYPE);
  expect(answer.target).toMatchObject({ points: time.length - 2, timeSystem: "BTJD", star: { radiusSun: 2 } });
  expect(answer.candidates[0].epochBjd).toBeCloseTo(ephemeris.epoch, 2);
});

test("vetting takes pixels as parts, and never as a path", async () => {
  const vet = (body) =>
    fetch(`${server.url}/v1/vet?period=0.13889&epoch=1400.0618&duration=0.33`, { method: "POST", body });
  const result = vetResultSchema.parse(await (await vet(formOf(["file", spocFile()], ["pixels", pixelFile()]))).json());
  expect(result.candidates[0].tests.find(({ name }) => name === "difference-image").status).not.toBe("not-run");
  for (const name of ["pixels", "neighbours", "known"])
    expect((await vet(formOf(["file", file], [name, "star.fits"]))).status).toBe(400);
});

const padding = gzipSync(Buffer.alloc(1.5e6, " "));

test.each([
  ["no body", {}, "", {}, 400, /no body/],
  ["a period that is no number", { period: "soon" }, file, {}, 400, /period/],
  ["a path among the options", { candidates: "table.csv" }, file, {}, 400, /candidates/],
  ["a model among the options", {}, JSON.stringify({ time, flux, model: "tess" }), JSON_TYPE, 400, /model/],
  ["broken JSON", {}, "{", JSON_TYPE, 400, /not a JSON object/],
  ["a broken form", {}, "x", { "content-type": "multipart/form-data; boundary=b" }, 400, /multipart/],
  ["a part by another name", {}, formOf(["curve", file]), {}, 400, /named file, not curve/],
  ["a cut-short file", { name: "cut.fits" }, file.subarray(0, 9000), {}, 422, /cut\.fits/],
  ["two stars", {}, formOf(["file", file], ["file", starFile(8)]), {}, 422, /TIC 7.*TIC 8/],
  ["a large body", {}, Buffer.alloc(1.1e6), {}, 413, /1 MB/],
  ["a large body of no stated length", {}, new Blob([Buffer.alloc(1.1e6)]).stream(), {}, 413, /1 MB/],
  ["parts that unpack to too much", {}, formOf(["file", padding], ["file", padding]), {}, 413, /after decompression/],
  ["an unknown encoding", {}, file, { "content-encoding": "br" }, 415, /gzip/],
])("%s gets a problem document", async (_, query, body, headers, status, detail) => {
  expect(await post(query, body, headers)).toMatchObject({
    status,
    type: "application/problem+json",
    answer: { status, detail: expect.stringMatching(detail) },
  });
});

test("it reports its health, its counts and its interface", async () => {
  const get = (path) => fetch(server.url + path);
  await post(ephemeris, file);
  expect(await (await get("/healthz")).json()).toMatchObject({ status: "ok" });
  expect(await (await get("/metrics")).text()).toMatch(/exovet_requests_total\{route="\/v1\/score",status="200"\} \d/);
  const { parameters, responses } = (await (await get("/openapi.json")).json()).paths["/v1/score"].post;
  expect(parameters).toContainEqual(expect.objectContaining({ name: "period", in: "query" }));
  expect(responses[200].content["application/json"].schema.required).toContain("candidates");
  expect([(await get("/v1/score")).status, (await get("/nothing")).status]).toEqual([405, 404]);
});
