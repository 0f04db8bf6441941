import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseLightCurve, readLightCurve, score } from "../../src/index.ts";
import { cli, scratchFolder } from "../support/cli.ts";
import { hasRealData, realData } from "../support/real-data.ts";
import { starFile, writeTree } from "../support/survey-stars.ts";

const scratch = scratchFolder();
const curve = await parseLightCurve([{ name: "star", bytes: starFile(7) }]);
const EPOCH = 2458326.2;

async function scoreAgainst(table) {
  return score(curve, { known: [join(writeTree(scratch, { "known.csv": table }), "known.csv")] });
}

test.each([
  ["its own row, from years before", `7,3.1001,${EPOCH - 300 * 3.1001},2.6`, "known", null],
  ["its period, half an orbit out of phase", `7,3.1,${EPOCH + 1.55},2.6`, "known", null],
  ["twice its period, with the epoch in the file's system", "7,6.2,1326.2,2.6", "harmonic", 0.5],
  ["a third of its period, with no epoch or duration", "7,1.03333,,", "harmonic", 3],
  ["twice its period, out of phase", `7,6.2,${EPOCH + 1},2.6`, "new", null],
  ["a planet near 2:1 resonance", `7,6.29,${EPOCH},2.6`, "new", null],
  ["another star's row", `8,3.1,${EPOCH},2.6`, "new", null],
])("a 3.1-day signal against %s", async (_, row, status, periodRatio) => {
  const { candidates } = await scoreAgainst(`tic_id,period,epoch,duration\n${row}\n`);
  expect(candidates[0].known).toMatchObject({ status, periodRatio });
});

test("a single transit is known by a long period that predicts it, but not by a short one", async () => {
  const lone = await parseLightCurve([{ name: "star", bytes: starFile(7, { periodDays: 40 }) }]);
  const statusBy = async (period) => {
    writeTree(scratch, { "long.csv": `period,epoch\n${period},${EPOCH - 400}\n` });
    return (await score(lone, { known: [join(scratch, "long.csv")] })).candidates[0].known.status;
  };
  expect([await statusBy(40), await statusBy(41), await statusBy(2)]).toEqual(["known", "new", "new"]);
});

test("score reads its own output, and what was noise then is new now", async () => {
  writeTree(scratch, { "7.fits": starFile(7) });
  const args = ["score", join(scratch, "7.fits"), "--known", join(scratch, "earlier.json")];
  const earlier = JSON.stringify(await score(curve), null, 2);
  writeTree(scratch, { "earlier.json": earlier });
  expect((await cli(args)).stdout).toMatch(/known +TIC 7 signal 1 \(planet-candidate\)/);
  writeTree(scratch, { "earlier.json": earlier.replace("planet-candidate", "false-alarm") });
  expect((await cli(args)).stdout).toMatch(/known +new signal/);
});

test("a search warns of what it missed, and a table without plain periods is refused", async () => {
  expect((await scoreAgainst("name,period\nb,3.1\nc,5.3\n")).warnings).toEqual([
    "The known signal c was not recovered.",
  ]);
  await expect(scoreAgainst("tic_id,teff\n7,5000\n")).rejects.toThrow(/no column named period/);
  await expect(scoreAgainst("name,period\nb,3.1\nc,about 5\n")).rejects.toThrow(/line 3: "about 5"/);
});

describe.skipIf(!hasRealData)("real catalogues (needs EXOVET_DATA)", () => {
  test.each(["toi_exofop", "toi_archive"])("WASP-126 b is known to %s", async (name) => {
    const known = [realData("catalogs", `${name}.csv.gz`)];
    const { candidates } = await score(await readLightCurve(realData("curves/tess/TIC25155310")), { known });
    expect(candidates[0].known).toMatchObject({ status: "known", name: "TOI-114.01", disposition: "KP" });
  });
});
