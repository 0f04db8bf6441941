import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readLightCurve } from "../../src/lightcurve/read.ts";
import { readSignalTable } from "../../src/lightcurve/signal-table.ts";
import { readStarTable } from "../../src/lightcurve/star-table.ts";
import { scratchFolder } from "../support/cli.ts";

const path = join(scratchFolder(), "table.csv");
function saved(text) {
  writeFileSync(path, text);
  return path;
}

test.each([
  ["KIC 7", "K1.01", "kepid,kepoi_name,koi_period,koi_time0bk,koi_duration,koi_depth\n007,K1.01,2.5,3567.5,3,900"],
  ["KIC 7", "TCE 2", "kepid,tce_plnt_num,tce_period,tce_time0bk,tce_duration,tce_depth\n7,2,2.5,3567.5,3,900"],
  ["TIC 7", "7-01", "tceid,ticid,tce_period,tce_time0bt,tce_duration,tce_depth\n7-01,7,2.5,1400.5,3,900"],
  ["TIC 7", "TOI-1.10", "toi,tid,pl_orbper,pl_tranmid,pl_trandurh,pl_trandep\n1.10,7,2.5,2458400.5,3,900"],
  [
    "TIC 7",
    "CTOI-7.01",
    "TIC ID,CTOI,Period (days),Transit Epoch (BJD),Duration (hrs),Depth ppm\n7,7.01,2.5,2458400.5,3,900",
  ],
  ["TIC 7", "row 1", "Star;Period (h);T0 (BTJD);Duration (min);Depth (%)\ntic_7;60;1400,5;180;0,09"],
  ["7", "b", "star_id name period_d epoch_bjd duration_days depth\n7 b 2.5 2458400.5 0.125 0.0009"],
  [null, "row 1", "period,epoch,duration,depth_ppt\n2.5,2458400.5,3,0.9"],
])("%s %s", async (starId, name, text) => {
  const { signals } = (await readSignalTable(saved(text))).of(starId?.includes("KIC") ? "KIC 7" : "TIC 7");
  const near = { periodDays: expect.closeTo(2.5), durationHours: expect.closeTo(3), depthPpm: expect.closeTo(900) };
  expect(signals).toMatchObject([{ starId, name, epoch: 2458400.5, ...near }]);
});

test("a star gets its own rows, and hears of those that cannot be used", async () => {
  const rows = [
    "7,,1400,3,-01:30:00",
    "7,2,1400,,",
    "7,soon,1400,3,",
    "8,4,1400,3,",
    "7,#DIV/0!,1400,3,",
    "Total,6,5600,9,",
  ];
  const table = await readSignalTable(saved(["tic,period,epoch,duration,dec", ...rows].join("\n")));
  const { signals, unusable } = table.of("TIC 7");
  expect(signals).toMatchObject([{ periodDays: null, epoch: 1400, star: { decDeg: -1.5 } }]);
  expect(unusable.map(({ message }) => message)).toEqual([
    expect.stringMatching(/line 3 .* no duration/),
    expect.stringMatching(/line 4 .* period "soon"/),
    expect.stringMatching(/line 6 .* period "#DIV/),
  ]);
  expect([table.of("KIC 7").signals, table.of(null).signals, table.all().signals.length]).toEqual([[], [], 2]);
  await expect(readSignalTable(saved("period,t0,duration\n3,1400,0.12"))).rejects.toThrow("may be in days");
  await expect(readLightCurve(saved("period,epoch_bjd,duration,mag\n3,2458400,2,9"))).rejects.toThrow("--candidates");
  await expect(readSignalTable(saved("period,duration\n1,2"))).rejects.toThrow("no column named epoch");
});

test.each(["25.155.310", "25\u00a0155\u00a0310", "25155310.0", "2.5155310e+07"])(
  "the id %s finds its star",
  async (id) => {
    const table = await readSignalTable(saved(`tic;period;epoch;duration\n${id};2;1400;3\n2,52E+07;2;1400;3`));
    expect([table.of("TIC 25155310").signals.length, table.all().unusable.length]).toEqual([1, 1]);
  },
);

test("a table of stars gives only what it knows", async () => {
  const { starOf } = await readStarTable(saved("kepid,teff,radius,mass\n7,5000,0.8,0\n8,6000,,1.1"));
  expect([starOf("KIC 7"), starOf("TIC 7")]).toEqual([{ teffK: 5000, radiusSun: 0.8 }, {}]);
});
