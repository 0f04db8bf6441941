// npm run bench -- fuzz [MINUTES] [FIRST_SEED]: damaged files must give a sound light curve or a clear error.
import { ExovetError } from "../../src/base/errors.ts";
import { score } from "../../src/pipeline/analyse.ts";
import { damagedFile, readEveryWay } from "../../tests/support/fuzz.ts";
import { inChild, peakMegabytes } from "../support/child.ts";
import { printTable } from "../support/timing.ts";

const BATCH_SECONDS = 10;
const MOST_MEGABYTES = 1000;

interface Batch {
  files: number;
  read: number;
  slowestMs: number;
  peakMB: number;
}

async function runBatch(firstSeed: number): Promise<Batch> {
  const batch = { files: 0, read: 0, slowestMs: 0 };
  for (const end = performance.now() + 1000 * BATCH_SECONDS; performance.now() < end; batch.files++) {
    const file = damagedFile(firstSeed + batch.files);
    process.stderr.write(batch.files % 1000 === 0 ? `from ${file.name}\n` : "");
    const start = process.cpuUsage();
    const curve = await readEveryWay(file);
    batch.slowestMs = Math.max(batch.slowestMs, process.cpuUsage(start).user / 1000);
    if (peakMegabytes() > MOST_MEGABYTES) throw new Error(`${file.name} took ${peakMegabytes()} MB`);
    // What the readers let through must not upset the kernels either.
    if (!curve || ++batch.read % 10 > 0) continue;
    await score(curve, { threads: 1 }).catch((cause) => {
      if (!(cause instanceof ExovetError)) throw new Error(`${file.name}: scoring failed`, { cause });
    });
  }
  return { ...batch, peakMB: peakMegabytes() };
}

export default async function fuzz([minutes = "10", firstSeed = "0"]: string[]): Promise<void> {
  if (minutes === "--child") return console.log(JSON.stringify(await runBatch(Number(firstSeed))));
  const total: Batch = { files: 0, read: 0, slowestMs: 0, peakMB: 0 };
  for (let seconds = 0; seconds < 60 * Number(minutes); seconds += BATCH_SECONDS) {
    const batch = inChild<Batch>("fuzz", [Number(firstSeed) + total.files], 12 * BATCH_SECONDS);
    total.files += batch.files;
    total.read += batch.read;
    total.slowestMs = Math.max(total.slowestMs, batch.slowestMs);
    total.peakMB = Math.max(total.peakMB, batch.peakMB);
  }
  printTable([{ ...total }]);
}
