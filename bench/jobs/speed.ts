// Our times beside the Python peers', on one thread each, in one run. `speed all` adds the slow peer search of four years.
import { readLightCurve, score } from "exovet-fast";
import { Detrender } from "../../src/signal/detrend.ts";
import { densityOf } from "../../src/signal/orbit.ts";
import { countTrials, measureRedNoise, searchPeriods, searchRange } from "../../src/signal/search.ts";
import { median } from "../../src/stats/descriptive.ts";

import { runPeer } from "../support/peers.ts";
import { executable, flagsOf, measureCommand, runNode } from "../support/process.ts";
import { decompressed, ephemerisOf, type KnownStar, knownStars } from "../support/stars.ts";
import { bestMs, digits, printTable } from "../support/timing.ts";

const HEADLINE = { tess: "TIC25155310", kepler: "KIC11442793" };
const ONE_THREAD = { threads: 1, backend: "cpu" } as const;

const row = (job: string, ours: number, peer: number, target: number) => ({
  job,
  "ours, ms": ours,
  "peer, ms": peer,
  ratio: `${digits(peer / ours)}×`,
  target: `${target}×`,
});

const scoreMs = (files: string[], options = {}) =>
  bestMs(async () => score(await readLightCurve(files), { ...options, ...ONE_THREAD }), 300);
const viewsMs = (files: string[], star: KnownStar, runs?: number) =>
  runPeer("views", { files, period: star.signals[0]?.periodDays ?? 3 }, runs).ms;

/** Our pass covers more periods than the peer's, which stops at 0.5 d and half the span. Within those it must be as fine. */
async function searchRow(job: string, files: string[], runs: number) {
  const lightCurve = await readLightCurve(files);
  const { curve } = new Detrender(lightCurve).detrend([]);
  const spanDays = curve.time.at(-1) - curve.time[0];
  const peer = runPeer<{ periods: number }>("bls", { files }, runs);
  const density = Math.max(1, densityOf(lightCurve.star));
  const trials = countTrials(curve, searchRange(0.5, spanDays / 2, density));
  if (trials < peer.periods)
    throw new Error(`Our grid of ${trials} periods is coarser than the peer's ${peer.periods}.`);
  const ours = await bestMs(() => searchPeriods(curve, searchRange(0.2, spanDays, density), measureRedNoise(curve)));
  return row(job, ours, peer.ms, 20);
}

async function processRows(files: string[], star: KnownStar) {
  const args = ["score", ...files, ...flagsOf(ephemerisOf(star.signals[0]))];
  const ours = await bestMs(() => runNode(executable, ...args), 2000);
  console.log(`Scoring ${star.name} peaks at ${measureCommand(...args).peakMB} MB.`);
  return row(
    `\`score\` of ${star.name} as a whole process`,
    ours,
    await bestMs(() => viewsMs(files, star, 1), 3000),
    4,
  );
}

/** The peer reads PDCSAP_FLUX, so stars whose files lack it are left out. */
async function otherStars(stars: KnownStar[]) {
  const ratios: Record<string, number[]> = {
    "TESS, ephemeris given": [],
    "Kepler, ephemeris given": [],
    "TESS, blind": [],
  };
  for (const star of stars) {
    const files = decompressed(star.folder);
    const { sources, mission } = await readLightCurve(files);
    if (sources.some(({ fluxColumn }) => fluxColumn !== "PDCSAP_FLUX")) continue;
    const views = viewsMs(files, star, 2);
    if (star.signals.length > 0)
      ratios[`${mission}, ephemeris given`].push(views / (await scoreMs(files, ephemerisOf(star.signals[0]))));
    if (mission === "TESS" && files.length === 1)
      ratios["TESS, blind"].push((views + runPeer("bls", { files }, 2).ms) / (await scoreMs(files)));
  }
  return Object.entries(ratios).map(([job, all]) => ({
    "other stars": job,
    stars: all.length,
    "median ratio": median(all),
    worst: Math.min(...all),
  }));
}

export default async function ([extent]: string[]): Promise<void> {
  const stars = await knownStars();
  const [tess, kepler] = Object.values(HEADLINE).map((name) => stars.find((star) => star.name === name));
  const [sector, years] = [decompressed(tess.folder), decompressed(kepler.folder)];
  const sectorViews = viewsMs(sector, tess);
  const sectorSearch = await searchRow("One search pass, a sector", sector, 3);
  printTable([
    row(
      "Score a 2-minute sector, bytes to verdict",
      await scoreMs(sector, ephemerisOf(tess.signals[0])),
      sectorViews,
      25,
    ),
    row("Score four Kepler years", await scoreMs(years, ephemerisOf(kepler.signals[0])), viewsMs(years, kepler), 20),
    row("Blind score of a sector", await scoreMs(sector), sectorViews + sectorSearch["peer, ms"], 10),
    sectorSearch,
    ...(extent === "all" ? [await searchRow("One search pass, four Kepler years", years, 1)] : []),
    await processRows(sector, tess),
    await processRows(years, kepler),
  ]);
  const [help, bare] = [
    await bestMs(() => runNode(executable, "--help"), 2000),
    await bestMs(() => runNode("-e", 0), 2000),
  ];
  console.log(`--help takes ${digits(help)} ms, ${digits(help / bare)}× a bare node.`);
  if (extent === "all") printTable(await otherStars(stars.filter((star) => star !== tess && star !== kepler)));
}
