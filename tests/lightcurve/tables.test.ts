import fc from "fast-check";
import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import { Random } from "../../src/base/random.ts";
import { lightCurveFromArrays } from "../../src/lightcurve/arrays.ts";
import { parseLightCurve } from "../../src/lightcurve/read.ts";
import { dippingStar } from "../support/fits.ts";

const { time, flux } = dippingStar();
const parse = (texts, options) =>
  parseLightCurve(
    [texts].flat().map((text) => ({ name: "lc", bytes: Buffer.from(text) })),
    options,
  );
const rowsOf = (cells) => time.map((when, row) => cells(when, flux[row], row).join(","));
const csv = (header, cells) => [header, ...rowsOf(cells)].join("\n");
const plain = (when, value) => [when, value];
const clean = await parse(csv("btjd,flux", plain));
const magnitude = (value) => -2.5 * Math.log10(value);
const isoDate = (btjd) => new Date(Math.round((btjd + 2457000 - 2440587.5) * 864e5)).toISOString();

function expectClean(curve) {
  const worst = (series) => Math.max(...clean[series].map((value, at) => Math.abs(value - curve[series][at])));
  expect(curve.time.length).toBe(clean.time.length);
  expect(worst("time")).toBeLessThan(1e-7);
  expect(worst("flux")).toBeLessThan(2e-6);
}

test.each([
  ["raw counts", csv("Time [BJD - 2457000],SAP_FLUX", (t, f) => [t, 4e4 * f])],
  ["tiny units", csv("BJD,Flux (W/m2)", (t, f) => [t + 2457000, 1e-50 * f])],
  ["centred on 0", csv("time,flux", (t, f) => [t, f - 1])],
  ["ppm by name", csv("bkjd,flux_ppm", (t, f) => [t + 2167, 1e6 * (f - 1)])],
  ["ppm by size", csv("time,flux", (t, f) => [t, 1e6 * (f - 1)])],
  ["percent of the whole", csv("time,flux (%)", (t, f) => [t, 100 * f])],
  ["magnitudes and MJD", csv("MJD,Vmag", (t, f) => [t + 56999.5, 12 + magnitude(f)])],
  ["differences of magnitude", csv("HJD-2450000,dmag", (t, f) => [t + 7000, magnitude(f)])],
  ["Unix time", csv("timestamp,flux", (t, f) => [Date.parse(isoDate(t)) / 1000, f])],
  ["ISO dates", csv("Date,flux", (t, f) => [isoDate(t), f])],
  [
    "BJD_TDB behind another time",
    csv("J.D.-2400000,BJD_TDB,rel_flux_C2,rel_flux_T1", (t, f) => [t + 56999.995, t + 2457000, 1, f / 9]),
  ],
  ["no header", rowsOf(plain).join("\n").replaceAll(",", " ")],
  ["no header, centred on 0", rowsOf((t, f) => [t, f - 1]).join("\n")],
  ["an index column", csv(",flux_err,flux,time", (t, f, row) => [row, 1e-3, f, t])],
  ["a footer, a missing mark and a cut line", `${csv("time,flux", plain)}\n1500,-999\n1501,0\nmean,1\n1502`],
  [
    "Parquet",
    parquetWriteBuffer({
      columnData: [
        { name: "time", data: time },
        { name: "flux", data: flux },
      ],
    }),
  ],
])("%s reads as the clean file does", async (_, text) => expectClean(await parse(text)));

test("scale, row order and repeated rows change nothing", async () => {
  const property = fc.asyncProperty(fc.integer({ min: -30, max: 30 }), fc.integer(), async (power, seed) => {
    const rows = rowsOf((when, value) => [when, value * 10 ** power]);
    expectClean(await parse(["time,flux", ...new Random(seed).shuffle([...rows, ...rows.slice(0, 90)])].join("\n")));
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test("nor does cutting a file into pieces, even inside a transit", async () => {
  const rows = rowsOf(plain);
  const cuts = fc.uniqueArray(fc.integer({ min: 8, max: 70 }), { maxLength: 4 });
  const property = fc.asyncProperty(cuts, async (fifths) => {
    const edges = [0, ...fifths.map((fifth) => 5 * fifth).sort((a, b) => a - b), rows.length];
    expectClean(await parse(edges.slice(1).map((end, at) => ["btjd,flux", ...rows.slice(edges[at], end)].join("\n"))));
  });
  await fc.assert(property, { seed: 1, numRuns: 25, examples: [[[8, 10]]] });
});

test("but a file on another scale is normalised alone", async () => {
  const days = (from, scale) => csv("btjd,flux", (_, f, row) => [from + row / 100, scale * f]);
  const curve = await parse([days(1400, 1), days(1404, 1.02)]);
  expect(curve.flux[400]).toBeCloseTo(curve.flux[0], 6);
});

test.each([
  ["unnamed values near 12", rowsOf((t, f) => [t, 12 + magnitude(f)]).join("\n"), "--flux-kind", { fluxKind: "mag" }],
  ["unnamed rises from 0", rowsOf((t, f) => [t, magnitude(f)]).join("\n"), "--flux-kind", { fluxKind: "mag" }],
  ["ppt without a unit", csv("time,flux", (t, f) => [t, 1e3 * (f - 1)]), "--flux-kind", { fluxKind: "PPT" }],
  ["unknown names", csv("when,light", plain), "--time-column", { timeColumn: "when", fluxColumn: "light" }],
  [
    "a counter first",
    rowsOf((t, f, row) => [row + 7, t, f]).join("\n"),
    "--time-column",
    { timeColumn: 2, fluxColumn: 3 },
  ],
])("%s is refused until an option settles it", async (_, text, option, options) => {
  await expect(parse(text)).rejects.toThrow(option);
  expectClean(await parse(text, options));
});

test("a stray time does not stretch the curve over years", async () => {
  const curve = await parse(`${csv("btjd,flux", plain)}\n0,1.1\n14000,0.9`);
  expectClean(curve);
  expect(curve.warnings).toEqual([expect.stringContaining("2 points at times far from")]);
});

test("seconds are not taken for days", async () => {
  const seconds = (t, f) => [Math.round((t - 1400) * 864e3), f];
  await expect(parse(csv("time,flux", seconds))).rejects.toThrow("cannot be days");
  expect((await parse(csv("time_seconds,flux", seconds))).sources[0].cadenceDays).toBeCloseTo(1200 / 86400, 6);
});

test("times say what they are", async () => {
  const system = async (header, shift, options) =>
    (
      await parse(
        csv(header, (t, f) => [t + shift, f]),
        options,
      )
    ).timeSystem;
  expect(await system("JD_UTC,flux", 2457000)).toMatchObject({ name: "JD", isBarycentric: false });
  expect(await system("time,flux", 57000)).toMatchObject({ name: "unknown", offsetDays: 0 });
  expect(await system("time,flux", 57000, { timeSystem: "mjd" })).toMatchObject({ offsetDays: 2400000.5 });
  await expect(system("time,flux", 0, { timeSystem: "bjd" })).rejects.toThrow("cannot be BJD");
});

test("errors follow their flux into its new scale", async () => {
  const curve = await parse(csv("bjd,mag,mag_err", (t, f) => [t, 12 + magnitude(f), 0.001]));
  expect(curve.fluxErr[0]).toBeCloseTo(0.000921, 5);
});

test("arrays may hold nulls, and are left as they were", () => {
  const given = {
    time: Float64Array.from([...time, 1500, 1501]),
    flux: [...flux, null, 1],
    quality: [...time.map(() => null), 0, 32],
  };
  const before = structuredClone(given);
  const curve = lightCurveFromArrays({ ...given, id: "tic0123" });
  expectClean(curve);
  expect([curve.id, curve.mission, given]).toEqual(["TIC 123", "TESS", before]);
  expect(() => lightCurveFromArrays({ time, flux: [1] })).toThrow("must have one length");
});
