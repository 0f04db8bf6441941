import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { readTable } from "../../src/formats/table.ts";
import { hasRealData, realData } from "../../tests/support/real-data.ts";

export interface KnownSignal {
  name: string;
  truth: string;
  periodDays: number;
  epoch: number;
  durationHours: number;
  depthPpm: number;
  snrHere: number;
  isClearPlanet: boolean;
}

export interface KnownStar {
  name: string;
  folder: string;
  /** Empty for a star with no catalogued signal. */
  signals: KnownSignal[];
}

/** The real stars of `curves/truth.csv`. */
export async function knownStars(): Promise<KnownStar[]> {
  if (!hasRealData) throw new Error("This job needs real light curves: set EXOVET_DATA, as docs/performance.md says.");
  const table = await readTable(realData("curves/truth.csv"));
  const [folders, names, truths, notes] = ["folder", "signal", "truth", "note"].map((column) => table.strings(column));
  const [periods, epochs, durations, depths, snrs] = [
    "period_d",
    "epoch_bjd",
    "duration_h",
    "depth_ppm",
    "snr_here",
  ].map((column) => table.numbers(column));
  return [...new Set(folders)].map((folder) => ({
    name: folder.split("/")[1],
    folder: realData("curves", folder),
    signals: folders.flatMap((own, row) =>
      own === folder && truths[row] !== "no-signal"
        ? {
            name: names[row],
            truth: truths[row],
            periodDays: periods[row],
            epoch: epochs[row],
            durationHours: durations[row],
            depthPpm: depths[row],
            snrHere: snrs[row],
            isClearPlanet: truths[row] === "planet" && snrs[row] >= 10 && !notes[row].startsWith("hard:"),
          }
        : [],
    ),
  }));
}

export const ephemerisOf = ({ periodDays, epoch, durationHours }: KnownSignal) => ({
  period: periodDays,
  epoch,
  duration: durationHours,
});

let root: string | undefined;

/** A folder that is removed when the process ends. */
export function temporaryFolder(): string {
  if (root === undefined) {
    root = mkdtempSync(join(tmpdir(), "exovet-bench-"));
    process.on("exit", () => rmSync(root, { recursive: true, force: true }));
  }
  return mkdtempSync(join(root, "part-"));
}

/** Plain copies of a folder's files, so that neither side is timed on gunzip. */
export function decompressed(folder: string): string[] {
  const copies = temporaryFolder();
  return readdirSync(folder).map((name) => {
    const bytes = readFileSync(join(folder, name));
    const copy = join(copies, name.replace(/\.gz$/, ""));
    writeFileSync(copy, name.endsWith(".gz") ? gunzipSync(bytes) : bytes);
    return copy;
  });
}
