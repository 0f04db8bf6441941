import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readLightCurve, score } from "../../src/index.ts";
import { hasRealData, realData } from "../support/real-data.ts";

const filesLike = (folder, part) =>
  readdirSync(realData("curves", folder))
    .filter((name) => name.includes(part))
    .map((name) => realData("curves", folder, name));

describe.skipIf(!hasRealData)("real files (needs EXOVET_DATA)", () => {
  // The count of points, the first time and the lowest flux, as astropy gives them under the same mask.
  test.each([
    ["formats", "cdips", 985, 2458468.28662, 0.98391],
    ["formats", "eleanor-lite", 1062, 2458325.32477, 0.97474],
    ["formats", "eleanor_full", 86, 2458325.32474, 0.99934],
    ["formats", "qlp_tess_ffi_s0024", 1224, 2458955.82646, 0.99526],
    ["formats", "s0025_tess_v1", 1129, 2458983.70159, 0.99834],
    ["formats", "dvt", 18103, 2458325.29665, 0.98909],
    ["k2", "EPIC", 3080, 2456977.12323, 0.98692],
    ["pixels", "6804648", 1000, 2455739.84582, 0.99759],
    ["pixels", "25155310", 4, 2458325.29665, 0.99792],
    ["text", "AUMic", 18094, 2458325.30142, 0.98446],
    ["text", "modelshift", 64433, 2454964.51201, 0.9974],
    ["text", "lightkurve", 14742, 2458410.90359, 0.99662],
    ["text", "AstroImageJ", 281, 2459782.59823, 0.97674],
    ["text", "llc_lc.tbl", 4242, 2456015.75759, 0.98094],
  ])("%s: %s", async (folder, part, points, start, lowest) => {
    const { time, flux } = await readLightCurve(filesLike(folder, part));
    const found = [time.length, time[0], flux.reduce((a, b) => Math.min(a, b))];
    expect(found).toEqual([points, expect.closeTo(start, 4), expect.closeTo(lowest, 4)]);
  });

  test("three pipelines' files of one star give one period", async () => {
    const sets = [filesLike("tess", "188589164"), filesLike("formats", "tess-spoc"), filesLike("formats", "qlp")];
    for (const files of sets) {
      const [{ periodDays }] = (await score(await readLightCurve(files))).candidates;
      expect(Math.abs(periodDays / 2.616277 - 1)).toBeLessThan(0.0005);
    }
  });
});
