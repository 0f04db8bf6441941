import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { killAll, startServer } from "../support/background.ts";
import { useBrowser } from "../support/browser.ts";
import { cliJson, scratchFolder } from "../support/cli.ts";
import { rowsIn, starFile, writeTree } from "../support/survey-stars.ts";

const open = useBrowser();
const scratch = scratchFolder();
const KEY = "a-key-0123456789abcdef";
const MARKUP = "<img src=x onerror=alert(1)>";
let server: Awaited<ReturnType<typeof startServer>>;

beforeAll(async () => {
  server = await startServer(["--workers", 1], { EXOVET_API_KEYS: KEY });
});
afterAll(killAll);

const upload = (page, name, buffer) => page.setInputFiles("#files", { name, buffer, mimeType: "application/fits" });

test("on a phone the example gives a verdict and plots, all from this server", async () => {
  const { page, errors, requests } = await open(server.url, { viewport: { width: 375, height: 740 } });
  await page.getByLabel("API key").fill(KEY);
  await page.getByRole("button", { name: "Try the example" }).click();
  expect(await page.locator(".card").first().innerText()).toMatch(/planet|candidate/i);
  expect(await page.locator("#report").innerText()).toMatch(/3\.(?:70|69)\d+/);
  expect(await page.locator("#report svg").count()).toBeGreaterThan(3);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  await page.getByRole("link", { name: "The HTTP interface" }).click();
  expect(await page.locator("main").textContent()).toMatch(/\/v1\/vet[\s\S]*candidates\[\]\.fpp\.value/);
  expect(errors).toEqual([]);
  expect(requests.filter((url) => !url.startsWith(server.url))).toEqual([]);
});

test("a file is scored at the given ephemeris, and refusals and names show as text", async () => {
  const { page } = await open(server.url);
  await upload(page, "star.fits", starFile(7, { periodDays: null }));
  expect(await page.getByRole("alert").innerText()).toMatch(/needs an API key/);
  await page.getByLabel("API key").fill(KEY);
  await page.getByLabel("Deep tests").uncheck();
  for (const [label, value] of Object.entries({ Period: "5", Epoch: "1327.3", Duration: "2" }))
    await page.getByLabel(label).first().fill(value);
  await page.getByRole("button", { name: "Score" }).click();
  expect(await page.locator(".card").first().innerText()).toMatch(/inconclusive/i);

  await upload(page, `${MARKUP}.fits`, Buffer.from("not a star"));
  expect(await page.getByRole("alert").innerText()).toContain(MARKUP);
  expect(await page.locator("img, .card").count()).toBe(0);
});

test("a vetted batch's index links its candidates to their reports", async () => {
  const files = { "1.fits": starFile(1, { cards: { OBJECT: MARKUP } }), "2.fits": starFile(2, { periodDays: null }) };
  const out = join(scratch, "out.jsonl");
  const { outputs } = await cliJson([
    "batch",
    writeTree(join(scratch, "in"), files),
    "--out",
    out,
    "--vet",
    "--report",
    join(scratch, "html"),
  ]);
  expect(rowsIn(out).flatMap(({ candidates }) => candidates)).toMatchObject([{ fpp: { value: expect.any(Number) } }]);
  const { page, errors } = await open(pathToFileURL(outputs.report).href);
  expect(await page.locator("tbody tr").count()).toBe(1);
  await page.getByRole("link", { name: MARKUP }).click();
  expect(await page.locator("main").innerText()).toMatch(/the evidence/);
  expect(errors).toEqual([]);
});
