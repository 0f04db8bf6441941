import { vet } from "exovet-fast";
import { expect, test } from "vitest";
import { parseContrastCurve } from "../../src/lightcurve/contrast-curve.ts";
import { parseNeighbourTable } from "../../src/lightcurve/neighbour-table.ts";
import { planetOf, tessObserving } from "../../src/signal/simulate/population.ts";
import { SUN, starWith, testNamed, textFile, ticTable } from "./support.ts";

const { curve, given, truth } = starWith([planetOf(SUN, 4.1, 3, 0.3)], { observing: tessObserving(30, 60, [1, 2]) });
const first = async (options, own = curve) => (await vet(own, { ...given, ...options })).candidates[0];
const withSources = (own, changes) => ({
  ...own,
  sources: own.sources.map((source, at) => ({ ...source, ...changes[at] })),
});

test("each neighbour's share, needed depth and status", async () => {
  const found = await first({ neighbours: ticTable([3, 2.5], [4, 10], [30, 1], [200, 2]), cleared: "TIC 4" });
  expect(found.neighbours.map(({ id, status }) => `${id} ${status}`)).toEqual([
    "2 possible",
    "3 too-faint",
    "4 cleared",
    "5 too-faint",
  ]);
  expect(found.neighbours[0].neededDepth / (1e-5 * found.depthPpm)).toBeCloseTo(1, 1);
  expect(new Set(found.fpp.scenarios.map(({ neighbour }) => neighbour))).toEqual(new Set([null, "2"]));
  expect(found.fpp.nearby).toBeGreaterThan(0.001);
  expect(found.missing.join()).toMatch(/nearby share/);
});

test("the target, its copies and the TIC's artefacts are no neighbours", async () => {
  const rows = [
    "1,290,40,11,",
    "TIC 1,290,40,11,",
    "9,290,40.00001,11.1,",
    "2,290,40.002,12,ARTIFACT",
    "3,290,40.003,12,duplicate",
    "4,290,40.02,15,",
  ];
  const { neighbours } = await first({ neighbours: textFile(["ID,ra,dec,Tmag,disposition", ...rows].join("\n")) });
  expect(neighbours.map(({ id }) => id)).toEqual(["4"]);
});

test("Gaia's stars are moved to when the target was observed, and keep their long ids", async () => {
  const header = "source_id,ra,dec,pmra,pmdec,phot_g_mean_mag";
  const rows = [
    `4666498154837086208,290,${40 + 16 / 3600},0,1000,11.5`,
    `4666498154837086209,290,${40 + 36 / 3600},0,0,13.5`,
  ];
  const [neighbour, other] = (await first({ neighbours: textFile([header, ...rows].join("\n")) })).neighbours;
  expect([neighbour.id, other]).toEqual(["4666498154837086209", undefined]);
  expect(neighbour.northArcsec).toBeCloseTo(20 - 2.64, 1);
});

test("dilution is corrected once, sector by sector", async () => {
  const shares = [0.5, 0.9];
  const flux = curve.flux.map(
    (own, at) => 1 + (own - 1) * shares[Number(curve.time[at] >= curve.sources[1].startTime)],
  );
  const raw = (targetFluxShare) => ({ isDilutionCorrected: false, targetFluxShare });
  const neighbours = ticTable([3, 0]);
  const byHeader = await first({ neighbours }, withSources({ ...curve, flux }, shares.map(raw)));
  expect(byHeader.dilution.depthPpm / truth[0].depthPpm).toBeCloseTo(1, 1);
  expect(byHeader.dilution.radiusEarth / 3).toBeCloseTo(1, 1);
  expect(testNamed(byHeader, "sector-depth").value).toBeLessThan(2);

  const byTable = await first({ neighbours }, withSources({ ...curve, flux }, [raw(null), raw(null)]));
  expect(byTable.dilution.depthPpm / byTable.depthPpm).toBeCloseTo(2, 1);
  expect(byTable.reasons.join(" ")).toMatch(/depth changes between sectors/);

  const corrected = await first({ neighbours });
  expect(corrected.dilution.depthPpm).toBeCloseTo(corrected.depthPpm, 6);
});

test.each([
  [{ neighbours: textFile("ID,ra,dec,Tmag\n5,10,-20,9") }, /another part of the sky/],
  [{ neighbours: textFile("ID,ra,dec\n5,10,-20") }, /no column named tmag/],
  [{ neighbours: textFile("ID,ra,dec,Tmag\n5,290,40,11\n6,,40,9") }, /line 3: the star has no usable ra/],
  [{ neighbours: ticTable([3, 2]), cleared: ["77"] }, /77 is not in table.csv/],
  [{ cleared: "2" }, /give --neighbours/],
  [{ neighbours: 5 }, /expected a path/],
  [{ contrast: textFile("sep,dmag\n100,4\n500,7") }, /outside 0 to 60 arcseconds/],
  [{ contrast: textFile("sep,contrast\n0.1,0.01\n0.5,0.0001") }, /ratios of light/],
  [{ pixels: ticTable() }, /table.csv/],
])("bad input %# is refused by its cause", async (options, message) => {
  await expect(first(options)).rejects.toMatchObject({ name: "ExovetError", message: expect.stringMatching(message) });
});

test.each([
  "0.1 4\n0.5 7\n1 8\n",
  "# Speckle, 832 nm\n\nSeparation (arcsec);Delta mag\r\n0,1;4\r\n0,5;7\r\n1;8\r\n",
  "dmag,sep_mas\n-8,1000\n-4,100\n-7,500\n",
])("contrast curve %# reads as the plain one", async (text) => {
  const { points } = await parseContrastCurve(textFile(text));
  expect(points.flatMap(Object.values)).toEqual([0.1, 4, 0.5, 7, 1, 8]);
});

test("a table of neighbours as a spreadsheet saves it reads as the plain one", async () => {
  const saved = textFile(
    "\ufeffStars near the target\r\n\r\nid;RA;DEC;TMAG\r\n1;290;40;11\r\n;;;\r\n2;290;40,5;13,5\r\n",
  );
  expect(await parseNeighbourTable(saved)).toEqual(await parseNeighbourTable(ticTable([1800, 2.5])));
});
