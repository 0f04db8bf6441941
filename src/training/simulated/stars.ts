import { Random } from "../../base/random.ts";
import type { LightCurve } from "../../lightcurve/types.ts";
import type { ScoreOptions } from "../../pipeline/options.ts";
import { prepareStar } from "../../pipeline/prepare.ts";
import { foldCurve, sumBins } from "../../signal/fold.ts";
import { drawActivity } from "../../signal/simulate/population.ts";
import type { Activity, Eclipser, InjectedSignal, Observing, SimulatedStar } from "../../signal/simulate/scenario.ts";
import { simulate } from "../../signal/simulate/simulate.ts";
import { clamp } from "../../stats/descriptive.ts";
import type { Label } from "../dataset.ts";
import type { LabelledStar } from "../make-dataset.ts";
import {
  catalogued,
  drawHost,
  drawObserving,
  drawSystematics,
  drawVariability,
  oneOf,
  type Survey,
  spanOf,
} from "./survey.ts";
import { drawEclipsingBinary, drawPeriod, drawTransitingPlanet, noiseFor } from "./systems.ts";

interface Setting {
  random: Random;
  survey: Survey;
  star: SimulatedStar;
  observing: Observing;
}

/** White noise over an hour, in ppm, from a mission's brightest stars to its faintest. */
const NOISE_RANGES = { tess: [30, 12_000], kepler: [12, 2500] } satisfies Record<Survey, [number, number]>;
/** Under this, an injected signal is noise to anyone, whatever its label. */
const LEAST_SNR = 5.5;
/** A search of longer data takes too long to repeat thousands of times. */
const LONGEST_SEARCH_DAYS = 100;

function observe(
  { random, star, observing }: Setting,
  noisePpm: number,
  activity: Activity,
  eclipsers: Eclipser[] = [],
) {
  const seed = random.integer(2 ** 31);
  const { curve, truth } = simulate({ ...activity, seed, star, observing: { ...observing, noisePpm }, eclipsers });
  return { curve: { ...curve, star: catalogued(random, star) }, truth };
}

/** Planets and binaries have stars as lively as those of false alarms, so that liveliness alone predicts nothing. */
function drawHostActivity(random: Random, noisePpm: number): Activity {
  return oneOf(
    random,
    [74, () => drawActivity(random, noisePpm)],
    [14, () => drawVariability(random, noisePpm)],
    [12, () => drawSystematics(random, noisePpm)],
  );
}

/** Makes the transits come early and late by turns, by bending the clock. */
function withTimingVariations(
  curve: LightCurve,
  { periodDays, durationHours }: InjectedSignal,
  random: Random,
): LightCurve {
  const amplitudeDays = (random.uniform(0.05, 0.5) * durationHours) / 24;
  const cycleDays = periodDays * random.logUniform(5, 50);
  const bend = (time: number): number => time + amplitudeDays * Math.sin((2 * Math.PI * time) / cycleDays);
  const sources = curve.sources.map((file) => ({
    ...file,
    startTime: bend(file.startTime),
    endTime: bend(file.endTime),
  }));
  return { ...curve, time: curve.time.map(bend), sources };
}

/** As a catalogue would list it. */
function listed(random: Random, { periodDays, epochBjd, durationHours }: InjectedSignal): ScoreOptions {
  const duration = Math.min(durationHours * Math.exp(random.normal(0, 0.12)), 12 * periodDays);
  return { period: periodDays, epoch: epochBjd + (random.normal(0, 0.03) * durationHours) / 24, duration };
}

async function labelled(curve: LightCurve, options: ScoreOptions, label: Label): Promise<LabelledStar> {
  const { star, signals } = await prepareStar(curve, { ...options, threads: 1 });
  const kept = signals.filter(({ snr, folded }) => folded && (label === "NTP" || snr >= LEAST_SNR)).slice(0, 2);
  return { star, signals: kept.map((signal) => ({ signal, label })) };
}

function noiseOf({ random, survey, star, observing }: Setting, eclipser: Eclipser): number {
  const snr = oneOf(random, [55, () => random.logUniform(7, 35)], [45, () => random.logUniform(35, 1500)]);
  return clamp(noiseFor(snr, eclipser, star, observing), ...NOISE_RANGES[survey]);
}

function planetStar(setting: Setting): Promise<LabelledStar> {
  const { random, survey, star, observing } = setting;
  const planet = drawTransitingPlanet(random, survey, star, observing);
  // Siblings are left unmasked, as they are when a user gives one ephemeris.
  const siblings = Array.from({ length: random.uniform() < 0.2 ? 1 + random.integer(3) : 0 }, (_, rank) => ({
    ...planet,
    periodDays: planet.periodDays * random.uniform(1.25, 2.4) ** ((rank + 1) * (planet.periodDays > 8 ? -1 : 1)),
    firstTransitDays: random.uniform(0, observing.fileDays),
    radiusRatio: Math.min(planet.radiusRatio * random.logUniform(0.4, 2), 0.04 / star.radiusSun),
    impact: random.uniform(0, 0.8),
    lightRatio: 0,
    ellipsoidal: 0,
  }));
  const noisePpm = noiseOf(setting, planet);
  const { curve, truth } = observe(setting, noisePpm, drawHostActivity(random, noisePpm), [planet, ...siblings]);
  const isPerturbed = planet.periodDays > 5 && random.uniform() < 0.15;
  return labelled(isPerturbed ? withTimingVariations(curve, truth[0], random) : curve, listed(random, truth[0]), "PC");
}

function binaryStar(setting: Setting): Promise<LabelledStar> {
  const { random, survey, star, observing } = setting;
  const binary = drawEclipsingBinary(random, survey, star, observing);
  const noisePpm = noiseOf(setting, binary);
  const { curve, truth } = observe(setting, noisePpm, drawHostActivity(random, noisePpm), [binary]);
  const [signal] = truth;
  // Catalogues often list a circular binary of like stars at half its period.
  const isHalved =
    binary.secondaryPhase === 0.5 && signal.secondaryDepthPpm > 0.7 * signal.depthPpm && random.uniform() < 0.5;
  return labelled(curve, listed(random, { ...signal, periodDays: signal.periodDays / (isHalved ? 2 : 1) }), "AFP");
}

/** The time at which the raw curve, folded on the period, is lowest. */
function minimumOf({ time, flux }: LightCurve, periodDays: number): number {
  const bins = 20;
  const fold = foldCurve({ time, flux, weight: new Float32Array(time.length).fill(1) }, periodDays, time[0]);
  const { weightedFlux, weight } = sumBins(fold, bins);
  const means = weightedFlux.map((sum, bin) => (weight[bin] > 0 ? sum / weight[bin] : Number.POSITIVE_INFINITY));
  return time[0] + (means.indexOf(Math.min(...means)) / bins) * periodDays;
}

/** What our own search finds in a curve without eclipses, or what another pipeline would have listed for it. */
async function falseAlarmStar(setting: Setting): Promise<LabelledStar> {
  const { random, survey, observing } = setting;
  const noisePpm = random.logUniform(...NOISE_RANGES[survey]);
  const variability = random.uniform() < 0.6 ? drawVariability(random, noisePpm) : null;
  const { curve } = observe(setting, noisePpm, variability ?? drawSystematics(random, noisePpm));
  if (spanOf(observing) < LONGEST_SEARCH_DAYS && random.uniform() < 0.6) {
    const found = await labelled(curve, {}, "NTP");
    if (found.signals.length > 0) return found;
  }
  if (!variability) return labelled(curve, { period: drawPeriod(random, survey, observing, 0.2) }, "NTP");
  const period = variability.periodDays * Math.ceil(random.logUniform(0.2, 1) / variability.periodDays);
  const duration = 24 * variability.periodDays * random.uniform(0.08, 0.35);
  return labelled(curve, { period, epoch: minimumOf(curve, period), duration }, "NTP");
}

/** One simulated star, taken through the pipeline. It may give no signal. The same seed gives the same star. */
export function simulatedStar(survey: Survey, seed: number): Promise<LabelledStar> {
  const random = new Random(seed);
  const setting = { random, survey, star: drawHost(random), observing: drawObserving(random, survey) };
  return oneOf(
    random,
    [48, () => planetStar(setting)],
    [29, () => binaryStar(setting)],
    [23, () => falseAlarmStar(setting)],
  );
}
