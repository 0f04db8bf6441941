import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { basename, join } from "node:path";
import { afterAll, beforeEach, expect, test } from "vitest";
import { readLightCurve } from "../../src/lightcurve/read.ts";
import { cli, cliJson, scratchFolder } from "../support/cli.ts";
import { spocFile } from "../support/fits.ts";
import { startMockArchive } from "../support/mock-archive.ts";

const archive = await startMockArchive();
afterAll(archive.close);
const scratch = scratchFolder();
let home = "";
let env = {};
beforeEach(() => {
  home = mkdtempSync(join(scratch, "home-"));
  env = { ...archive.env, EXOVET_CACHE: join(home, "cache") };
  Object.assign(archive, { asked: [], intercept: undefined });
});

const fetched = (...args) => cliJson(["fetch", ...args], { env });
const attempt = (...args) => cli(["fetch", ...args], { env });
const names = (paths) => paths.map((path) => basename(path));
const stored = () =>
  readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => name);

test("a star's name gives the best light curve of each sector, downloaded once", async () => {
  const star = await fetched("TIC", "123", "--pixels", "--neighbours", "tic");
  expect(names(star.lightCurves)).toEqual(["tess-s0001-123-s_lc.fits", "hlsp_qlp-s0002-123_llc.fits"]);
  expect(names(star.pixels)).toEqual(["tess-s0001-123-s_tp.fits"]);
  expect(readFileSync(star.neighbours, "utf8")).toMatch(/^ID,ra,dec.*\n123,63.4,-69.2,.*\n$/);
  expect((await readLightCurve(star.lightCurves)).time.length).toBe(4000);
  expect((await attempt("tic123")).stdout.trim().split("\n")).toEqual(star.lightCurves);
  expect(archive.asked.filter(({ uri }) => uri)).toHaveLength(3);
});

test.each([
  [["TOI-7.01", "--sectors", "1", "--author", "QLP"], ["hlsp_qlp-s0001-123_llc.fits"]],
  [["WASP-9 b", "--cadence", "fast", "--neighbours", "gaia"], ["tess-s0001-123-a_fast-lc.fits"]],
  [["KOI-8", "--sectors", "2"], ["kplr789-Q2_llc.fits"]],
])("%j", async (args, files) => {
  expect(names((await fetched(...args)).lightCurves)).toEqual(files);
});

test("score takes a name with --online, and uses no network without it", async () => {
  const offline = await cli(["score", "TIC", "123"], { env });
  expect([offline.code, offline.stderr, archive.asked]).toEqual([1, expect.stringContaining("add --online"), []]);
  const { target } = await cliJson(["score", "TOI-7", "--online", "--sectors", "1"], { env });
  expect(target).toMatchObject({ id: "TIC 123", points: 2000 });
});

test("tables and whole sectors; a file's name cannot lead out of the cache", async () => {
  expect(await fetched("--table", "toi")).toMatchObject({ rows: 1 });
  const { folder, warnings } = await fetched("--whole-sector", "1");
  expect(readdirSync(folder)).toEqual(["tess-s0001-123-s_lc.fits", "tess-s0001-456-s_lc.fits"]);
  expect(warnings).toEqual([expect.stringContaining("not a plain name")]);
  expect(stored()).toHaveLength(3);
});

test("a name goes into a query as data", async () => {
  const { code, stderr } = await attempt("x' or '1'='1\u001b[2J");
  expect(archive.asked[0].query).toContain("= 'X'' OR ''1''=''1\u001b[2J' or");
  expect([code, stderr.includes("knows no"), stderr.includes("\u001b")]).toEqual([1, true, false]);
});

test.each([
  [["123"], 2, "does not say which catalogue"],
  [["TIC 123", "--sectors", "9"], 1, "It has: 1 (long), 1 (fast), 1 (short), 2 (long)"],
  [[], 2, "Give one of"],
])("%j is refused", async (args, code, message) => {
  expect(await attempt(...args)).toMatchObject({ code, stderr: expect.stringContaining(message) });
});

test.each([
  [["TIC 123"], '{"status":"ERROR","msg":"Bad filter"}', "MAST refused the request: Bad filter"],
  [["--table", "koi"], '<VOTABLE><INFO name="QUERY_STATUS" value="ERROR">ORA-00942</INFO>', "ORA-00942"],
])("an error under HTTP 200 is an error: %j", async (args, body, message) => {
  archive.intercept = (_, response) => response.end(body);
  expect(await attempt(...args)).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  expect(stored()).toEqual([]);
});

test("it waits out a running query, a busy server and a silent one", async () => {
  const hitches = [
    (response) => response.end('{"status":"EXECUTING"}'),
    (response) => response.writeHead(429, { "retry-after": "0" }).end(),
    () => "never answered",
  ];
  archive.intercept = (_, response) => hitches.shift()?.(response);
  env.EXOVET_TIMEOUT_SECONDS = "1.5";
  expect((await fetched("TIC 123")).lightCurves).toHaveLength(2);
});

test("broken downloads leave nothing, and the next run succeeds", async () => {
  const file = spocFile();
  const faults = [
    (response) =>
      response
        .writeHead(200, { "content-length": file.length })
        .write(file.subarray(0, 9000), () => response.destroy()),
    (response) => response.end(file.subarray(0, 2880)),
    (response) => response.end("<html>Sign in to the network</html>"),
    (response) => response.end(file.subarray(0, -100)),
  ];
  archive.intercept = ({ uri }, response) => uri && [faults.shift()(response)];
  const args = ["TIC 123", "--sectors", "1"];
  expect(await attempt(...args)).toMatchObject({ code: 1, stderr: expect.stringContaining("not a whole FITS file") });
  expect([faults, stored()]).toEqual([[], []]);
  archive.intercept = undefined;
  expect((await fetched(...args)).lightCurves).toHaveLength(1);
});

test("requests go through a proxy", async () => {
  let tunnels = 0;
  const proxy = createServer().on("connect", (_, client) => {
    tunnels++;
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    const upstream = connect(archive.port, "127.0.0.1");
    for (const socket of [client, upstream]) socket.on("error", () => {});
    client.pipe(upstream).pipe(client);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  env.http_proxy = `http://127.0.0.1:${proxy.address().port}`;
  await fetched("--table", "toi");
  proxy.close();
  expect(tunnels).toBe(1);
});
