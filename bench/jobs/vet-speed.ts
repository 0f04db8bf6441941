// A whole `vet` with its report, warm, from bytes to HTML.
import { readFileSync } from "node:fs";
import { parseLightCurve } from "exovet-fast";
import { vetWithReport } from "../../src/report/vet/vet-with-report.ts";
import { simulatePixels } from "../../tests/support/pixels.ts";
import { realData } from "../../tests/support/real-data.ts";
import { decompressed } from "../support/stars.ts";
import { bestMs, printTable } from "../support/timing.ts";

const filesOf = (star: string) =>
  decompressed(realData("curves", star)).map((name) => ({ name, bytes: readFileSync(name) }));

export default async function (): Promise<void> {
  const pixels = simulatePixels({ cadenceMinutes: 2, neighbours: [{ column: 1, row: 1, fainter: 3 }] });
  const wasp126 = filesOf("tess/TIC25155310");
  const gaia = realData("catalogs/gaia_neighbours_TOI3505.csv.gz");
  const jobs = [
    {
      job: "a TESS sector, blind, with 2,660 TIC neighbours",
      files: wasp126,
      neighbours: realData("catalogs/tic_neighbours_TIC25155310.csv.gz"),
    },
    { job: "2-minute pixels of a sector (simulated), blind", files: [pixels.file], neighbours: pixels.table },
    {
      job: "a shallow dip in a field of 2,359 Gaia stars",
      files: filesOf("tess/TIC413248763"),
      neighbours: gaia,
      star: { raDeg: 297.04346, decDeg: 18.6989, magnitude: 10.9 },
    },
    { job: "L 98-59's three planets, blind", files: filesOf("tess/TIC307210830") },
    { job: "Kepler-10 b", files: filesOf("kepler/KIC11904151"), period: 0.837491225 },
    {
      job: "four years of Kepler-18 c",
      files: filesOf("kepler/KIC8644288"),
      period: 7.641567589,
      epoch: 2454968.407564,
      duration: 3.41,
    },
  ];
  const rows = [];
  for (const { job, files, star, ...options } of jobs) {
    let last: Awaited<ReturnType<typeof vetWithReport>>;
    const ms = await bestMs(async () => {
      last = await vetWithReport(await parseLightCurve(files), { ...options, stars: star, threads: 1 });
    });
    const { candidates, timingsMs } = last.result;
    rows.push({
      job,
      signals: candidates.length,
      "whole (ms)": ms,
      "one FPP (ms)": timingsMs.fpp / candidates.length,
      "report (kB)": last.html.length / 1000,
    });
  }
  printTable(rows);
}
