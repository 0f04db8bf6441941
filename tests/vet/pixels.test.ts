import { readdirSync } from "node:fs";
import { parseLightCurve, readLightCurve, vet } from "exovet-fast";
import { describe, expect, test } from "vitest";
import { simulatePixels } from "../support/pixels.ts";
import { hasRealData, realData } from "../support/real-data.ts";
import { testNamed } from "./support.ts";

const NEIGHBOUR = { column: 0.6, row: -0.8, fainter: 2.5 };

async function vetPixels(scenario, optionsFor = () => ({})) {
  const simulated = simulatePixels({ neighbours: [NEIGHBOUR], depth: 0.002, ...scenario });
  const curve = await parseLightCurve([simulated.file]);
  return { ...simulated, found: (await vet(curve, { ...simulated.given, ...optionsFor(simulated) })).candidates[0] };
}
const withTable = ({ table }) => ({ neighbours: table });

test.each([false, true])("a dip one pixel away is placed on its star (cut-out: %s)", async (isCutOut) => {
  const { found, offsets } = await vetPixels({ host: 0, isCutOut }, withTable);
  expect(testNamed(found, "difference-image").status).toBe("fail");
  expect(found.verdict).toBe("false-positive");
  const { eastArcsec, northArcsec } = found.source;
  expect(Math.hypot(eastArcsec - offsets[0].eastArcsec, northArcsec - offsets[0].northArcsec)).toBeLessThan(5);
  expect(found.reasons.join(" ")).toMatch(/The dip lies at 101/);
  expect(found.fpp.nearby).toBeGreaterThan(0.9);
});

test("a dip on the target passes, and rules its neighbour out", async () => {
  const { found } = await vetPixels({}, withTable);
  for (const name of ["difference-image", "aperture-depth", "core-halo"])
    expect(testNamed(found, name).status).toBe("pass");
  expect(found.source.exclusionRadiusArcsec).toBeLessThan(21);
  expect(found.neighbours).toMatchObject([{ id: "101", status: "ruled-out" }]);
  expect(found.missing.join()).not.toMatch(/on the target/);
  expect(found.dilution.depthPpm / 2000).toBeCloseTo(1, 1);
});

test.each([
  ["its pixel file", {}, undefined],
  ["the table", { isCutOut: true }, withTable],
  ["nothing", { isCutOut: true }, undefined],
])("a fast-moving star keeps its planet when %s gives its motion", async (_, scenario, options) => {
  const { found } = await vetPixels(
    { ...scenario, neighbours: [], properMotion: { raMas: 1200, decMas: -900 } },
    options,
  );
  expect(testNamed(found, "difference-image").status).toBe("pass");
});

test("a bright star's light in the halo is told from the target's", async () => {
  const { found } = await vetPixels({ neighbours: [{ column: 3, row: 0.5, fainter: -1 }], host: 0, depth: 0.1 });
  expect(testNamed(found, "core-halo").status).toBe("fail");
  expect(testNamed(found, "aperture-depth").message).toMatch(/deepens/);
  expect(found.apertures.at(-1).depthPpm).toBeGreaterThan(3 * found.apertures[0].depthPpm);
});

test("a dip outside the aperture is placed though the light curve has none", async () => {
  const { found } = await vetPixels({ neighbours: [{ column: 3, row: 3, fainter: 1 }], host: 0, depth: 0.01 });
  expect(found.verdict).toBe("inconclusive");
  expect(found.reasons.join(" ")).toMatch(/the dip is on another star/);
  expect(found.source.offsetArcsec / (21 * Math.hypot(3, 3))).toBeCloseTo(1, 1);
});

test("a neighbour as bright as the target is told from it", async () => {
  const statusWith = async (host) =>
    testNamed(
      (await vetPixels({ neighbours: [{ ...NEIGHBOUR, fainter: 0.1 }], host, depth: 0.004 })).found,
      "difference-image",
    ).status;
  expect([await statusWith(0), await statusWith(-1)]).toEqual(["fail", "pass"]);
});

test("saturation never fails the pixel tests", async () => {
  const { found } = await vetPixels({ host: 0, magnitude: 6 });
  expect(testNamed(found, "difference-image")).toMatchObject({
    status: "not-run",
    message: expect.stringMatching(/saturates/),
  });
});

test("the pointing's own record takes its jitter out", async () => {
  const [blind, steadied] = [
    await vetPixels({ jitterPixels: 0.003 }),
    await vetPixels({ jitterPixels: 0.003, hasDrift: true }),
  ];
  expect(testNamed(blind.found, "difference-image").status).not.toBe("fail");
  expect(steadied.found.source.errorArcsec).toBeLessThan(0.6 * (blind.found.source?.errorArcsec ?? Infinity));
});

test("sectors combine, a repeated file counts once, and another star's is refused", async () => {
  const [one, two] = [1, 2].map((sector) => simulatePixels({ seed: sector, sector, magnitude: 12, depth: 0.0015 }));
  const curve = await parseLightCurve([one.file]);
  const sourceWith = async (pixels) => (await vet(curve, { ...one.given, pixels })).candidates[0].source;
  const [alone, both] = [await sourceWith([one.file]), await sourceWith([two.file])];
  expect([alone.files.length, both.files.length]).toEqual([1, 2]);
  expect(both.errorArcsec).toBeLessThan(alone.errorArcsec);
  expect(both.errorArcsec).toBeGreaterThan(0.08 * 21);
  await expect(vet({ ...curve, id: "TIC 7", pixels: [] }, { pixels: two.file })).rejects.toThrow(
    /is of TIC 100, not of TIC 7/,
  );
  const elsewhere = { ...curve, id: "KIC 7", star: { ...curve.star, decDeg: curve.star.decDeg + 1 }, pixels: [] };
  await expect(vet(elsewhere, { pixels: two.file })).rejects.toThrow(/not of KIC 7/);
});

describe.skipIf(!hasRealData)("real pixels (needs EXOVET_DATA)", () => {
  test.each([
    ["KOI-608.01", "kplr005562784", { period: 25.33709016, epoch: 192.91451, duration: 9.664 }, "fail"],
    ["Kepler-10 b", "kplr011904151", { period: 0.837491225, epoch: 131.574858, duration: 1.796 }, "not-run"],
  ])("%s", async (_, start, given, status) => {
    const name = readdirSync(realData("curves/pixels")).find((own) => own.startsWith(start));
    const { candidates } = await vet(await readLightCurve(realData("curves/pixels", name)), given);
    expect(testNamed(candidates[0], "difference-image").status).toBe(status);
  });
});
