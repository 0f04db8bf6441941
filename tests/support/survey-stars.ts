import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { simulate } from "../../src/signal/simulate/simulate.ts";
import { BTJD_CARDS, fitsFile, fitsTable } from "./fits.ts";

const SUN = { teffK: 5772, radiusSun: 1, massSun: 1, logg: 4.44 };

/** A simulated TESS star, with a planet unless `periodDays` is null. Times are BTJD. */
export function simulatedStar({ seed = 1, periodDays = 3.1, startDays = 0, days = 14, cadenceMinutes = 10 } = {}) {
  const planet = { kind: "planet", periodDays, firstTransitDays: 1.2 - startDays, radiusRatio: 0.06, impact: 0.3 };
  const observing = {
    mission: "TESS",
    cadenceMinutes,
    fileStartDays: [startDays],
    fileDays: days,
    gapDays: 0,
    noisePpm: 150,
  };
  const { curve, truth } = simulate({ seed, star: SUN, observing, eclipsers: periodDays ? [planet] : [] });
  const [signal] = truth;
  return {
    time: Array.from(curve.time, (time) => time - 2457000),
    flux: Array.from(curve.flux),
    ephemeris: signal && { period: signal.periodDays, epoch: signal.epochBjd, duration: signal.durationHours },
  };
}

/** That star as a SPOC light curve. */
export function starFile(tic, { sector = 1, cards = {}, ...scenario } = {}) {
  const { time, flux } = simulatedStar({ seed: tic + sector, startDays: 15 * (sector - 1), ...scenario });
  const star = { OBJECT: `TIC ${tic}`, TEFF: SUN.teffK, RADIUS: 1, LOGG: SUN.logg, ...cards };
  return fitsFile(
    { CREATOR: "1 LightCurveExporterPipelineModule", TELESCOP: "TESS", SECTOR: sector, ...star },
    fitsTable({ TIME: ["D", time], PDCSAP_FLUX: ["E", flux], QUALITY: ["J", flux.map(() => 0)] }, BTJD_CARDS),
  );
}

/** Years of data, which take many seconds to search down to this period. */
export const slowSearch = {
  minPeriod: 0.05,
  file: (tic) => starFile(tic, { days: 20_000, cadenceMinutes: 240, periodDays: null }),
};

/** Writes files by their paths under a folder, and returns the folder. */
export function writeTree(folder, files) {
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** The whole lines of a results file; none where it does not exist yet. */
export function rowsIn(path) {
  const text = existsSync(path) ? readFileSync(path, "utf8") : "";
  return text
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}

/** Files of the stars TIC 1 to TIC `count`, by name. Each has a planet of its own period. */
export const manyStars = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, at) => [`${at + 1}.fits`, starFile(at + 1, { periodDays: 2 + 0.037 * at })]),
  );

/** The numbers of the stars that have a result, in order and with any repeats. */
export const starsIn = (path) =>
  rowsIn(path)
    .filter(({ error }) => !error)
    .map(({ target }) => Number(target.id.slice(4)))
    .sort((a, b) => a - b);

export const oneTo = (count) => Array.from({ length: count }, (_, at) => at + 1);
