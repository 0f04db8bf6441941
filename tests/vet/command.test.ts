import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseLightCurve, readLightCurve, vet } from "exovet-fast";
import { afterAll, expect, test } from "vitest";
import { vetResultSchema } from "../../src/base/vet-result.ts";
import { vetWithReport } from "../../src/report/vet/vet-with-report.ts";
import { killAll, startServer } from "../support/background.ts";
import { useBrowser } from "../support/browser.ts";
import { cli, cliJson, scratchFolder } from "../support/cli.ts";
import { simulatePixels } from "../support/pixels.ts";
import { CONTRAST, starWith } from "./support.ts";

const folder = scratchFolder();
const open = useBrowser();
afterAll(killAll);
const HOSTILE = "<img src=x onerror=alert(1)>";

const { file, table, given } = simulatePixels({
  depth: 0.001,
  magnitude: 10,
  neighbours: [{ column: 1, row: 1, fainter: 3 }],
});
const star = join(folder, "star");
mkdirSync(star);
const [pixels, neighbours, contrast] = [join(star, file.name), join(folder, table.name), join(folder, CONTRAST.name)];
writeFileSync(pixels, file.bytes);
writeFileSync(neighbours, String(table.bytes).replace(/^101/m, HOSTILE));
writeFileSync(contrast, CONTRAST.bytes);
const flags = [
  "--neighbours",
  neighbours,
  "--contrast",
  contrast,
  ...Object.entries(given).flatMap(([name, value]) => [`--${name}`, value]),
];

test("the command gives the library's result, and a report that stands alone", async () => {
  const report = join(folder, "report.html");
  const { timingsMs: _, ...printed } = await cliJson(["vet", pixels, ...flags, "--report", report]);
  const result = await vet(await readLightCurve(pixels), { ...given, neighbours, contrast });
  expect(result).toEqual({ ...printed, timingsMs: result.timingsMs });
  expect(vetResultSchema.parse(result)).toEqual(result);
  expect(result.candidates[0]).toMatchObject({ standing: "validated", population: { regime: expect.any(String) } });

  const { page, errors, requests } = await open(pathToFileURL(report).href);
  expect([errors, requests.length]).toEqual([[], 1]);
  expect(await page.locator("main > :first-child").innerText()).toMatch(/^Signal 1: Validated/);
  expect((await page.locator("figure > strong").allInnerTexts()).join()).toMatch(
    /Light curve,Detrended,Periodogram,The transit,.*Odd against even,.*secondary.*Transit times,Scenarios,.*Difference image,Centroids/,
  );
  expect(await page.locator("td", { hasText: HOSTILE }).count()).toBeGreaterThan(0);
  expect(await page.locator("img").count()).toBe(0);
  expect(readFileSync(report, "utf8")).not.toMatch(/NaN|undefined|Infinity/);
  await page.setViewportSize({ width: 680, height: 900 });
  await page.emulateMedia({ media: "print" });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(680);
});

test("the server gives the library's result", async () => {
  const { url } = await startServer(["--workers", 1]);
  const body = new FormData();
  for (const [part, { name, bytes }] of Object.entries({ file, neighbours: table, contrast: CONTRAST }))
    body.append(part, new Blob([bytes]), name);
  const answer = await (await fetch(`${url}/v1/vet?${new URLSearchParams(given)}`, { method: "POST", body })).json();
  const result = await vet(await parseLightCurve([file]), { ...given, neighbours: table, contrast: CONTRAST });
  expect(result).toEqual({ ...answer, timingsMs: result.timingsMs });
});

test("a folder's pixel files are used with its light curve, and the text ends in the conclusion", async () => {
  const { time, flux } = await readLightCurve(pixels);
  const curve = join(folder, "curve.csv");
  writeFileSync(curve, ["bjd,flux", ...Array.from(time, (when, at) => `${when},${flux[at]}`)].join("\n"));
  const { stdout } = await cli(["vet", curve, "--mission", "tess", "--pixels", star, ...flags.slice(4)]);
  expect(stdout).toMatch(/FPP .*\n[\s\S]*Validation still needs.*\n$/);
  expect(stdout).not.toMatch(/Not run:.*difference-image/);
});

test("a report never replaces an input", async () => {
  const before = readFileSync(neighbours);
  const { code, stderr } = await cli(["vet", pixels, ...flags, "--report", neighbours]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/is an input/)]);
  expect(readFileSync(neighbours)).toEqual(before);
});

test("a star with no signal still gets its report", async () => {
  const { result, html } = await vetWithReport(starWith([]).curve);
  expect(result.candidates).toEqual([]);
  expect(html).toMatch(/No signal found[\s\S]*Periodogram/);
});
