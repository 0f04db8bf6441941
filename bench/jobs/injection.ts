// Injection and recovery. npm run bench -- injection [PART] [COUNT] [FIRST_SEED]; EXOVET_VERBOSE=1 lists each miss.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Candidate, type LightCurve, readLightCurve, score } from "exovet-fast";
import { Random } from "../../src/base/random.ts";
import {
  closestPeriod,
  drawActivity,
  drawBinary,
  drawPlanet,
  drawStar,
  keplerObserving,
  tessObserving,
} from "../../src/signal/simulate/population.ts";
import type { Activity, InjectedSignal } from "../../src/signal/simulate/scenario.ts";
import { simulate } from "../../src/signal/simulate/simulate.ts";
import { runPeer } from "../support/peers.ts";
import { knownStars, temporaryFolder } from "../support/stars.ts";
import { digits, printTable } from "../support/timing.ts";

type DrawActivity = (random: Random, noisePpm: number) => Activity;
type Row = Record<string, unknown>;

const QUARTERS = Array.from({ length: 16 }, (_, quarter) => quarter);

const drawFastRotator: DrawActivity = (random, noisePpm) => ({
  rotation: { periodDays: random.logUniform(0.2, 2), amplitude: random.uniform(0.01, 0.05) },
  flares: { perDay: random.uniform(0.3, 2), leastAmplitude: 15e-6 * noisePpm },
});

function drawSector(seed: number, activityOf: DrawActivity) {
  const random = new Random(seed);
  const noisePpm = random.logUniform(60, 1000);
  const observing = tessObserving(random.pick([2, 2, 10, 30]), noisePpm);
  return {
    random,
    scenario: { seed, star: drawStar(random), observing, eclipsers: [], ...activityOf(random, noisePpm) },
  };
}

/** A sector with a planet of three or more transits. Its SNR is against the white noise. */
function injectPlanet(seed: number, [least, most]: number[], activityOf: DrawActivity) {
  const { random, scenario } = drawSector(seed, activityOf);
  for (;;) {
    const periodDays = random.logUniform(Math.max(0.5, closestPeriod(scenario.star, 2.5)), 12);
    const planet = { ...drawPlanet(random, scenario.star, periodDays), snr: random.logUniform(least, most) };
    const { curve, truth } = simulate({ ...scenario, eclipsers: [planet] });
    if (truth[0].transits >= 3) return { curve, truth: truth[0], scenario };
  }
}

const hasPeriodOf = (truth: InjectedSignal, periodDays: number | null): boolean =>
  Math.abs(periodDays / truth.periodDays - 1) < 0.01;
const isCandidate = ({ verdict }: Candidate): boolean => verdict === "planet-candidate";
const search = async (curve: LightCurve): Promise<Candidate[]> => (await score(curve, { threads: 1 })).candidates;
const percent = (count: number, total: number): string => `${digits((100 * count) / total)}% (${count} of ${total})`;

function note(label: unknown, about: object, candidates: Candidate[]): void {
  if (!process.env.EXOVET_VERBOSE) return;
  const brief = candidates.map(({ periodDays, durationHours, snr, transits, verdict, tests, probabilities }) => [
    periodDays,
    durationHours,
    snr,
    transits,
    verdict,
    probabilities?.planet,
    ...tests.filter(({ status }) => status === "fail").map(({ name }) => name),
  ]);
  console.log(
    label,
    JSON.stringify([about, brief], (_, value) => (typeof value === "number" ? digits(value) : value)).replaceAll(
      '"',
      "",
    ),
  );
}

async function recover(seeds: number[], snrRange: number[], activityOf: DrawActivity, withPeer = false): Promise<Row> {
  const folder = temporaryFolder();
  const totals = { found: 0, significant: 0, passed: 0, kept: 0 };
  const truths: InjectedSignal[] = [];
  for (const seed of seeds) {
    const { curve, truth, scenario } = injectPlanet(seed, snrRange, activityOf);
    const candidates = await search(curve);
    const match = candidates.find(({ periodDays }) => hasPeriodOf(truth, periodDays));
    const hasPassed = match?.tests.every(({ status }) => status !== "fail") ?? false;
    totals.found += Number(match !== undefined);
    totals.significant += Number(match?.snr >= 7.1);
    totals.passed += Number(hasPassed);
    totals.kept += Number(match !== undefined && isCandidate(match));
    const { rotation, redNoise, observing } = scenario;
    const planet = [truth.periodDays, truth.durationHours, truth.snr];
    if (!hasPassed)
      note(
        seed,
        { planet, cadence: observing.cadenceMinutes, noise: observing.noisePpm, rotation, redNoise },
        candidates,
      );
    if (withPeer) writeFileSync(join(folder, `${seed}`), new Float64Array([...curve.time, ...curve.flux]));
    truths.push(truth);
  }
  const row = {
    "found at its period": percent(totals.found, seeds.length),
    "at SNR ≥ 7.1": percent(totals.significant, seeds.length),
    "fails no test": percent(totals.passed, seeds.length),
    "planet candidate": percent(totals.kept, seeds.length),
  };
  if (!withPeer) return row;
  const files = seeds.map((seed) => join(folder, `${seed}`));
  const { peaks } = runPeer<{ peaks: { periodDays: number; snr: number }[] }>("bls_peaks", { files }, 1);
  const right = peaks.filter(({ periodDays }, at) => hasPeriodOf(truths[at], periodDays));
  const significant = right.filter(({ snr }) => snr >= 7.1);
  return {
    ...row,
    "astropy's top peak": percent(right.length, seeds.length),
    "astropy at SNR ≥ 7.1": percent(significant.length, seeds.length),
  };
}

async function falseCandidates(
  curves: AsyncIterable<[unknown, LightCurve]> | Iterable<[unknown, LightCurve]>,
): Promise<Row> {
  const totals = { stars: 0, withCandidate: 0 };
  for await (const [label, curve] of curves) {
    const candidates = await search(curve);
    totals.stars++;
    totals.withCandidate += Number(candidates.some(isCandidate));
    if (candidates.some(isCandidate)) note(label, {}, candidates);
  }
  return { "planet candidate": percent(totals.withCandidate, totals.stars) };
}

function* quietSectors(seeds: number[], activityOf: DrawActivity): Iterable<[number, LightCurve]> {
  for (const seed of seeds) yield [seed, simulate(drawSector(seed, activityOf).scenario).curve];
}

function* faultyKeplerStars(seeds: number[]): Iterable<[number, LightCurve]> {
  for (const seed of seeds) {
    const random = new Random(seed);
    const noisePpm = random.logUniform(40, 400);
    const activity = { ...drawActivity(random, noisePpm), glitches: { perDay: 0.01, amplitude: 5e-6 * noisePpm } };
    const observing = keplerObserving(29.4244, noisePpm, QUARTERS);
    yield [seed, simulate({ seed, star: drawStar(random, "G"), observing, eclipsers: [], ...activity }).curve];
  }
}

function* binaries(seeds: number[]): Iterable<[number, LightCurve]> {
  for (const seed of seeds) {
    const { random, scenario } = drawSector(seed, drawActivity);
    const periodDays = random.logUniform(Math.max(0.5, closestPeriod(scenario.star, 3)), 12);
    yield [seed, simulate({ ...scenario, eclipsers: [drawBinary(random, scenario.star, periodDays)] }).curve];
  }
}

/** Upside down, a real curve keeps its noise and loses its transits. Its flares become dips, which no star has. */
async function* invertedStars(): AsyncIterable<[string, LightCurve]> {
  for (const { name, folder } of await knownStars()) {
    const curve = await readLightCurve(folder);
    yield [name, { ...curve, flux: curve.flux.map((flux) => 2 - flux) }];
  }
}

const PARTS: Record<string, { count: number; run: (seeds: number[]) => Promise<Row> }> = {
  planets: { count: 1000, run: (seeds) => recover(seeds, [10, 50], drawActivity) },
  faint: { count: 300, run: (seeds) => recover(seeds, [7, 10], drawActivity, true) },
  active: { count: 400, run: (seeds) => recover(seeds, [10, 50], drawFastRotator) },
  empty: { count: 1000, run: (seeds) => falseCandidates(quietSectors(seeds, drawActivity)) },
  "empty-active": { count: 200, run: (seeds) => falseCandidates(quietSectors(seeds, drawFastRotator)) },
  "empty-kepler": { count: 30, run: (seeds) => falseCandidates(faultyKeplerStars(seeds)) },
  binaries: { count: 300, run: (seeds) => falseCandidates(binaries(seeds)) },
  inverted: { count: 0, run: () => falseCandidates(invertedStars()) },
};

export default async function ([wanted, count, firstSeed = "100000"]: string[]): Promise<void> {
  const rows: Row[] = [];
  for (const [part, { count: usual, run }] of Object.entries(PARTS)) {
    if (wanted && !wanted.split(",").includes(part)) continue;
    const seeds = Array.from({ length: Number(count ?? usual) }, (_, index) => Number(firstSeed) + index);
    rows.push({ part, ...(await run(seeds)) });
  }
  printTable(rows);
}
