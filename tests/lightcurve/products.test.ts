import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { identifyFile } from "../../src/lightcurve/identify.ts";
import { parsePixelFile } from "../../src/lightcurve/pixels.ts";
import { parseLightCurve, readLightCurve } from "../../src/lightcurve/read.ts";
import { scratchFolder } from "../support/cli.ts";
import { BTJD_CARDS, dippingStar, fitsFile, fitsTable, pixelFile, spocFile } from "../support/fits.ts";

const scratch = scratchFolder();
const parse = (files, options) =>
  parseLightCurve(
    [files].flat().map((bytes, at) => ({ name: `file${at}`, bytes })),
    options,
  );
const { time, flux } = dippingStar();
const scaled = (factor, shift = 0) => ["E", flux.map((value) => value * factor + shift)];
const flat = (value, form = "E") => [form, flux.map(() => value)];
const product = (primary, columns, cards = BTJD_CARDS) =>
  fitsFile({ TELESCOP: "TESS", TICID: 123, ...primary }, fitsTable({ TIME: ["D", time], ...columns }, cards));
const depthOf = (curve) => 1 - curve.flux.slice(41, 49).reduce((total, value) => total + value) / 8;

describe.each([
  ["TESS SPOC", "PDCSAP_FLUX", true, spocFile()],
  [
    "QLP",
    "SAP_FLUX",
    true,
    product({ ORIGIN: "MIT/QLP" }, { SAP_FLUX: scaled(1), KSPSAP_FLUX: flat(1), KSPSAP_FLUX_ERR: flat(5e-4) }),
  ],
  [
    "QLP",
    "SAP_FLUX",
    true,
    product({ ORIGIN: "MIT/QLP" }, { SAP_FLUX: scaled(1), DET_FLUX: flat(1), DET_FLUX_ERR: flat(5e-4) }),
  ],
  [
    "TGLC",
    "cal_aper_flux",
    true,
    product({ ORIGIN: "UCSB/TGLC", OBJECT: "Gaia DR3 5", TEFF: "NaN" }, { cal_aper_flux: scaled(1) }),
  ],
  [
    "eleanor",
    "CORR_FLUX",
    false,
    product({ LITE: false, PCORIGIN: "MAST", CREATOR: "astrocut" }, { RAW_FLUX: flat(9), CORR_FLUX: scaled(9) }),
  ],
  [
    "CDIPS",
    "PCA2",
    true,
    product(
      { ORIGIN: "CDIPS", OBJECT: "3007171311355035136" },
      { PCA2: ["D", flux.map((value) => 11 - 2.5 * Math.log10(value))] },
    ),
  ],
  ["Data Validation", "LC_INIT", true, product({ CREATOR: "DvTimeSeriesExporter" }, { LC_INIT: scaled(1, -1) })],
  [
    "lightkurve",
    "FLUX",
    true,
    product({ CREATOR: "lightkurve.to_fits()" }, { TIME: ["D", time, { TUNIT: "btjd" }], FLUX: scaled(50) }, {}),
  ],
  [
    "FITS table",
    "counts",
    false,
    product(
      {},
      {
        note: ["3A", flux.map(() => "abc")],
        counts: ["I", flux.map((value) => Math.round(value * 2e4) - 32768), { TZERO: 32768 }],
      },
    ),
  ],
  ["target pixels", "sap_flux", false, pixelFile()],
  ["cut-out", "sap_flux", false, pixelFile({ isCutOut: true })],
])("%s (%#)", (name, fluxColumn, isDilutionCorrected, bytes) => {
  test("keeps the dip, its time and its source", async () => {
    const curve = await parse(gzipSync(bytes));
    expect(depthOf(curve)).toBeCloseTo(0.01, 3);
    expect([curve.time[0], curve.timeSystem.name]).toEqual([2458400, "BTJD"]);
    expect(curve).toMatchObject({ id: name === "cut-out" ? null : "TIC 123", mission: "TESS" });
    expect(curve.sources).toMatchObject([{ product: name, fluxColumn, isDilutionCorrected }]);
    expect(curve.sources[0].cadenceDays * 86400).toBeCloseTo(120, 2);
  });

  test("is refused when cut short", async () => {
    for (const size of [100, 2880, 4000, 9000]) {
      await expect(parse(bytes.subarray(0, size))).rejects.toThrow(/^file0 .*(truncated|cut short)/);
    }
  });
});

test("a header's blanks and zeros are unknown, and side columns share the flux's scale", async () => {
  const curve = await parse(spocFile());
  expect(curve.star).toMatchObject({ teffK: 5800, logg: null, radiusSun: null, decDeg: -69.2 });
  expect(curve.fluxErr[0]).toBeCloseTo(5e-4, 6);
  expect(curve.uncorrectedFlux[0] - curve.flux[0]).toBeCloseTo(1 / 9, 3);
  expect(curve.background[0]).toBeCloseTo(0.1, 3);
  expect(curve.centroid.column[45] - curve.centroid.column[0]).toBeCloseTo(flux[45] - flux[0], 6);
  const raw = await parse(spocFile(), { fluxColumn: "sap_flux" });
  expect(raw.sources[0]).toMatchObject({ fluxColumn: "SAP_FLUX", isDilutionCorrected: false, targetFluxShare: 0.9 });
  expect(depthOf(raw)).toBeCloseTo(0.009, 3);
});

test("the default mask drops momentum dumps but keeps a transit flagged as outliers", async () => {
  const file = spocFile({
    columns: { QUALITY: ["J", flux.map((value, row) => (row === 7 ? 32 : value < 0.995 ? 512 : 0))] },
  });
  const counts = [undefined, "none", "hard", 512].map(async (quality) => (await parse(file, { quality })).time.length);
  expect(await Promise.all(counts)).toEqual([399, 400, 359, 360]);
  expect([...(await parse(file)).momentumDumpTimes]).toEqual([2457000 + time[7]]);
  await expect(parse(file, { quality: "soft" })).rejects.toMatchObject({ kind: "usage" });
});

test("TGLC's own flag drops scattered light", async () => {
  const flags = (flagged, bit) => ["I", flux.map((_, row) => (row === flagged ? bit : 0))];
  const file = product(
    { ORIGIN: "UCSB/TGLC" },
    { cal_aper_flux: scaled(1), TESS_flags: flags(9, 32), TGLC_flags: flags(0, 1) },
  );
  expect([(await parse(file)).time.length, (await parse(file, { quality: "None" })).time.length]).toEqual([398, 400]);
});

test("astropy's times, saved as two halves, are added up", async () => {
  const halves = ["2D", time.flatMap((day) => [2457000, day])];
  const curve = await parse(fitsFile({}, fitsTable({ flux: scaled(1), time: halves }, { JDREF: 0 })));
  expect([curve.time.length, curve.time[0], curve.timeSystem.name]).toEqual([400, 2458400, "JD"]);
});

test("a dip stays a dip where the median flux is negative", async () => {
  const curve = await parse(spocFile({ columns: { PDCSAP_FLUX: scaled(100, -200) } }));
  expect(depthOf(curve)).toBeCloseTo(0.01, 3);
  expect(curve.warnings).toEqual([expect.stringContaining("negative")]);
});

test("a Data Validation file lists its signals", async () => {
  const cards = { ...BTJD_CARDS, TPERIOD: 3.5, TEPOCH: 1400.25, TDUR: 2, TDEPTH: 900 };
  const curve = await parse(product({ CREATOR: "DvTimeSeriesExporter" }, { LC_INIT: scaled(1, -1) }, cards));
  expect(curve.listedSignals).toMatchObject([{ periodDays: 3.5, epoch: 2458400.25, durationHours: 2, depthPpm: 900 }]);
});

test("but not one whose ephemeris is nonsense", async () => {
  const cards = { ...BTJD_CARDS, TPERIOD: 1e-300, TEPOCH: 1400.25, TDUR: 2 };
  const curve = await parse(product({ CREATOR: "DvTimeSeriesExporter" }, { LC_INIT: scaled(1, -1) }, cards));
  expect([curve.listedSignals, curve.warnings]).toEqual([undefined, [expect.stringContaining("TCE 1 is left out")]]);
});

test("a pixel file knows its frames, aperture and sky", async () => {
  expect((await parse(pixelFile())).pixels[0].time.length).toBe(399);
  const pixels = parsePixelFile({ name: "tp", bytes: pixelFile() });
  expect(pixels).toMatchObject({ width: 7, height: 5, sector: 1, ccdOrigin: { column: 600, row: 40 } });
  expect([pixels.time.length, pixels.flux.length, pixels.aperture.filter(Boolean).length]).toEqual([399, 399 * 35, 9]);
  expect(pixels.flux[35 + 2 * 7 + 3]).toBeCloseTo(1000 * flux[2], 3);
  // 900 mas a year northwards for 18.77 years, on pixels of 18".
  expect(pixels.targetPixel.row).toBeCloseTo(2 + (0.9 * 18.77) / 18, 3);
  const back = pixels.wcs.toPixel(pixels.wcs.toSky({ column: 6, row: -1 }));
  expect([back.column, back.row]).toEqual([expect.closeTo(6, 6), expect.closeTo(-1, 6)]);
  expect(() => parsePixelFile({ name: "lc", bytes: spocFile() })).toThrow("lc is not a target pixel file");
});

describe("several files", () => {
  const later = spocFile({ start: 1430, primary: { SECTOR: 2 }, columns: { PDCSAP_FLUX: scaled(50) } });
  const blank = spocFile({ start: 1460, columns: { PDCSAP_FLUX: flat(Number.NaN) } });

  test("a folder is one star, each file normalised, whatever else lies in it", async () => {
    const folder = join(scratch, "star");
    mkdirSync(join(folder, "nested"), { recursive: true });
    const files = {
      "a.fits": later,
      "nested/b.FITS.gz": gzipSync(spocFile()),
      "c.fits": blank,
      "notes.txt": "To do",
      "._a.fits": "x",
    };
    for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
    const curve = await readLightCurve(folder);
    expect(curve.sources.map(({ sector }) => sector)).toEqual([1, 2]);
    expect(curve.flux[445]).toBeCloseTo(curve.flux[45], 6);
    expect(curve.warnings).toEqual([expect.stringContaining("c.fits"), expect.stringContaining("notes.txt")]);
    expect(
      await Promise.all(["nested/b.FITS.gz", "notes.txt"].map((name) => identifyFile(join(folder, name)))),
    ).toEqual(["TIC 123", null]);
  });

  test("overlaps count once, at the shorter cadence", async () => {
    expect((await parse([spocFile(), spocFile()])).time.length).toBe(400);
    const slow = spocFile({ cadenceDays: 1800 / 86400, rows: 100, start: 1399.5 });
    const curve = await parse([slow, spocFile()]);
    expect(curve.time.length).toBe(400 + 100 - 28);
    expect(curve.time.every((value, at) => at === 0 || value > curve.time[at - 1])).toBe(true);
  });

  test("different stars are refused by name", async () => {
    await expect(parse([spocFile(), spocFile({ tic: 456 })])).rejects.toThrow("file0 is TIC 123, but file1 is TIC 456");
  });

  test("a constant curve reads; a blank, empty, foreign or missing file says why not", async () => {
    expect(new Set((await parse(spocFile({ columns: { PDCSAP_FLUX: flat(7) } }))).flux)).toEqual(new Set([1]));
    await expect(parse(blank)).rejects.toThrow("file0 has no usable points");
    await expect(parse(Buffer.alloc(0))).rejects.toThrow("file0 is empty");
    await expect(parse(Buffer.from("\x89PNG\r\n\x1a\n\0\0"))).rejects.toThrow("not in a format");
    await expect(parse(Buffer.from("<!doctype html>\n<p>Not found"))).rejects.toThrow("not in a format");
    await expect(parse(gzipSync(gzipSync(spocFile())))).rejects.toThrow("gzipped twice");
    await expect(parse(gzipSync(spocFile()).subarray(0, 999))).rejects.toThrow("cut-short gzip");
    await expect(readLightCurve(join(scratch, "nothing"))).rejects.toThrow("there is no such file");
  });
});
