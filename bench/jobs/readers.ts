// npm run bench -- readers: each reader's time and memory as files grow, then files past the limits.
import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { ExovetError } from "../../src/base/errors.ts";
import { LIMITS } from "../../src/base/limits.ts";
import { readLightCurve } from "../../src/lightcurve/read.ts";
import { readSignalTable } from "../../src/lightcurve/signal-table.ts";
import { SAMPLES } from "../../tests/support/fuzz.ts";
import { inChild, peakMegabytes } from "../support/child.ts";
import { temporaryFolder } from "../support/stars.ts";
import { bestMs, printTable } from "../support/timing.ts";

const SECTOR_ROWS = 20_000;

interface Cost {
  ms: number;
  addedMB: number;
  refusal?: string;
}

async function measure(path: string, kind: string): Promise<Cost> {
  const read = () => (kind === "signals" ? readSignalTable(path) : readLightCurve(path));
  const [before, start] = [peakMegabytes(), performance.now()];
  try {
    await read();
  } catch (error) {
    if (!(error instanceof ExovetError)) throw error;
    return {
      ms: performance.now() - start,
      addedMB: peakMegabytes() - before,
      refusal: error.message.replace(path, "…"),
    };
  }
  const addedMB = peakMegabytes() - before;
  return { ms: await bestMs(read, 200), addedMB };
}

const withCard = (card: string): Buffer => {
  const bytes: Buffer = SAMPLES.SPOC(100);
  bytes.write(card.padEnd(80), bytes.indexOf(card.slice(0, 9)));
  return bytes;
};

const OVERSIZE: Record<string, () => Buffer | string> = {
  "gzip bomb": () => Buffer.concat(new Array(300).fill(gzipSync(Buffer.alloc(1e7, "1,1\n")))),
  "4 billion rows claimed": () => withCard("NAXIS2  = 4000000000"),
  "a million columns claimed": () => withCard("TFIELDS = 1000000"),
  "endless FITS header": () => "SIMPLE  = T".padEnd(1e7),
  "30 million rows": () => Buffer.alloc(12e7, "1,1\n"),
  "100,000 columns": () => `${"1,".repeat(1e5)}\n`.repeat(100),
  "one 50 MB line": () => Buffer.alloc(5e7, "1"),
  "a million comments": () => "# x\n".repeat(1e6),
  "a wide header over short rows": () => `${"a,".repeat(9000)}\n${"1,1\n".repeat(1e6)}`,
};

export default async function readers([mode, file, kind]: string[]): Promise<void> {
  if (mode === "--child") return console.log(JSON.stringify(await measure(file, kind)));
  const path = join(temporaryFolder(), "file");
  const costOf = (bytes: Buffer | string, name: string): Cost => {
    writeFileSync(path, bytes);
    return inChild<Cost>("readers", [path, name], 60);
  };
  if (mode !== "limits") {
    printTable(
      Object.entries(SAMPLES).map(([reader, sample]) => {
        const [usual, tenfold] = [1, 10].map((times) => costOf(sample(times * SECTOR_ROWS), reader));
        if (usual.refusal ?? tenfold.refusal) throw new Error(`${reader}: ${usual.refusal ?? tenfold.refusal}`);
        return {
          reader,
          "20,000 rows, ms": usual.ms,
          "200,000 rows, ms": tenfold.ms,
          "added MB": `${usual.addedMB}, ${tenfold.addedMB}`,
        };
      }),
    );
  }
  const refusals = Object.entries(OVERSIZE).map(([file, make]) => ({ file, ...costOf(make(), file) }));
  truncateSync(path, LIMITS.fileBytes.most + 1);
  refusals.push({ file: "a file over 2 GB", ...inChild<Cost>("readers", [path, ""], 60) });
  printTable(refusals);
  if (refusals.some(({ refusal }) => !refusal)) throw new Error("A file past the limits was read.");
}
