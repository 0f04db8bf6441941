// Time and memory on inputs of other shapes and sizes, through the command line, HTTP and the library.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { readLightCurve, score } from "exovet-fast";
import { dwarfOf, keplerObserving, planetOf, tessObserving } from "../../src/signal/simulate/population.ts";
import { simulate } from "../../src/signal/simulate/simulate.ts";
import { curveAsCsv } from "../../src/signal/simulate/write.ts";
import { startServer } from "../../tests/support/background.ts";
import { executable, flagsOf, measureCommand, runNode } from "../support/process.ts";
import { temporaryFolder } from "../support/stars.ts";
import { bestMs, printTable } from "../support/timing.ts";

const inARow = (count: number): number[] => Array.from({ length: count }, (_, index) => index + 1);

const SHAPES = {
  "2-minute sector": tessObserving(2, 150),
  "2-minute sector, gzip": tessObserving(2, 150),
  "30-minute sector": tessObserving(30, 150),
  "20-second sector": tessObserving(1 / 3, 150),
  "13 sectors in a row": tessObserving(2, 150, inARow(13)),
  "2 sectors five years apart": tessObserving(2, 150, [1, 68]),
  "Kepler, four years": keplerObserving(29.4244, 150, inARow(16)),
  "Kepler, a short-cadence quarter": keplerObserving(0.98081, 150, [1]),
};

export default async function (): Promise<void> {
  const folder = temporaryFolder();
  const star = dwarfOf(1);
  const server = await startServer(["--workers", 1]);
  const rows = [];
  try {
    for (const [input, observing] of Object.entries(SHAPES)) {
      const rotation = { periodDays: 17, amplitude: 0.001 };
      const { curve, truth } = simulate({
        seed: 7,
        star,
        observing,
        eclipsers: [planetOf(star, 4.3217, 3, 0.4)],
        rotation,
      });
      const path = join(folder, input.endsWith("gzip") ? "star.csv.gz" : "star.csv");
      writeFileSync(path, input.endsWith("gzip") ? gzipSync(curveAsCsv(curve)) : curveAsCsv(curve));
      const given = { period: truth[0].periodDays, epoch: truth[0].epochBjd, duration: truth[0].durationHours };
      const body = readFileSync(path);
      const post = async (): Promise<void> => {
        const response = await fetch(`${server.url}/v1/score?${new URLSearchParams(given)}`, { method: "POST", body });
        if (!response.ok) throw new Error(await response.text());
        await response.json();
      };
      const libraryMs = await bestMs(async () => score(await readLightCurve(path), { ...given, threads: 1 }));
      const blindMs = await bestMs(async () => score(await readLightCurve(path), { threads: 1, backend: "cpu" }));
      rows.push({
        input,
        points: curve.time.length,
        "library, ms": libraryMs,
        "ns a point": (1e6 * libraryMs) / curve.time.length,
        "HTTP, ms": await bestMs(post),
        "CLI, ms": await bestMs(() => runNode(executable, "score", path, ...flagsOf(given))),
        "blind, ms": blindMs,
        "blind CLI, peak MB": measureCommand("score", path).peakMB,
      });
    }
  } finally {
    await server.stop();
  }
  printTable(rows);
}
