import { rounded } from "../../base/text.ts";
import { SUN_TEFF_K } from "../../signal/orbit.ts";
import { type Clustering, type Placement, placeSignals } from "../cluster/clustering.ts";
import { GRAZING_IMPACT, type Implied, impliedBy } from "../physics.ts";
import { type Measurements, type Quantity, type Signal, signalReader } from "../tables/quantities.ts";

type Compute = (signal: Signal, implied: Implied, placement: Placement, row: number) => number;

/** Trees care only for the order of values, so each feature keeps the unit that people read it in. */
type Definition = [words: string, unit: string, compute: Compute];

const asRead = (quantity: Quantity, words: string, unit = ""): Record<string, Definition> => ({
  [quantity]: [words, unit, (signal) => signal[quantity]],
});

const DEGREE = Math.PI / 180;
const GALACTIC_POLE = { ra: 192.8595 * DEGREE, dec: 27.1283 * DEGREE };

function galacticLatitude({ raDeg, decDeg }: Signal): number {
  const { ra, dec } = GALACTIC_POLE;
  const sine =
    Math.sin(decDeg * DEGREE) * Math.sin(dec) +
    Math.cos(decDeg * DEGREE) * Math.cos(dec) * Math.cos(raDeg * DEGREE - ra);
  // Whole degrees tell how crowded the field is, and are too coarse to tell one star from another.
  return Math.round(Math.abs(Math.asin(sine)) / DEGREE);
}

const SIGNAL: Record<string, Definition> = {
  ...asRead("periodDays", "period", " d"),
  ...asRead("durationHours", "duration", " h"),
  ...asRead("depthPpm", "depth", " ppm"),
  ...asRead("snr", "SNR"),
};

// biome-ignore format: a table
const FURTHER: Record<string, Definition> = {
  entropy: ["entropy of the memberships", "", (_, __, placement, row) => placement.entropies[row]],
  ...asRead("impact", "impact parameter"),
  grazing: ["grazing flag", "", (s) => s.impact * 0 + Number(s.impact >= GRAZING_IMPACT.soft) + Number(s.impact >= GRAZING_IMPACT.hard)],
  dutyCycle: ["share of the orbit in transit", "", (s) => s.durationHours / 24 / s.periodDays],
  transitNoise: ["noise in one transit, for its depth and SNR", "", (s) => (s.depthPpm / s.snr) * Math.sqrt(s.durationHours / s.periodDays)],

  ...asRead("teffK", "star's temperature", " K"),
  ...asRead("logg", "star's log g"),
  ...asRead("radiusSun", "star's radius", " Suns"),
  ...asRead("magnitude", "star's magnitude"),
  ...asRead("distancePc", "star's distance", " pc"),
  galacticLatitude: ["distance from the Galactic plane", "°", galacticLatitude],
  densitySun: ["star's density", " Suns", (_, implied) => implied.densitySun],
  radiusEarth: ["planet's radius", " Earths", (s, implied) => s.radiusEarth || implied.depthRadiusEarth],
  radiusOverDepthRadius: ["fitted radius over the depth's", "", (s, implied) => s.radiusEarth / implied.depthRadiusEarth],
  scaledAxis: ["orbit's size", " stellar radii", (_, implied) => implied.scaledAxis],
  durationAnomaly: ["duration over the expected", "", (_, implied) => implied.durationAnomaly],
  insolation: ["insolation", " Earths", (s, implied) => (s.teffK / SUN_TEFF_K) ** 4 * (215 / implied.scaledAxis) ** 2],

  ...asRead("number", "signal's number on its star"),
  ...asRead("signalsOnStar", "number of signals on the star"),
  ...asRead("distinctSiblings", "number of other signals at unrelated periods"),
  ...asRead("harmonicGap", "gap from a multiple of another signal's period"),
  ...asRead("nearestPeriodRatio", "period ratio to the nearest other signal"),
  ...asRead("siblingSnrRatio", "strongest other signal's SNR over this one's"),
  ...asRead("siblingDurationMismatch", "mismatch of duration with the other signals"),
  ...asRead("periodTwins", "number of other stars with this ephemeris"),
  ...asRead("twinDepthRatio", "depth on another star with this ephemeris, over this one's"),

  periodError: ["period's relative error", "", (s) => s.periodError / s.periodDays],
  epochError: ["epoch's error over the duration", "", (s) => (24 * s.epochError) / s.durationHours],
  durationError: ["duration's relative error", "", (s) => s.durationError / s.durationHours],
  depthError: ["depth's relative error", "", (s) => s.depthError / s.depthPpm],
  ...asRead("impactError", "impact parameter's error"),
  timingSoftness: ["epoch's error for its SNR", "", (s) => (24 * s.epochError * s.snr) / s.durationHours],
  durationSoftness: ["duration's error for its SNR", "", (s) => (s.durationError * s.snr) / s.durationHours],
  depthSoftness: ["depth's error for its SNR", "", (s) => (s.depthError * s.snr) / s.depthPpm],

  ...asRead("transits", "number of transits"),
  ...asRead("multipleEvent", "multiple-event statistic"),
  ...asRead("secondaryEvent", "secondary eclipse's significance"),
  ...asRead("oddEven", "odd-even statistic"),
  ...asRead("centroidMotion", "centroid motion statistic"),
  ...asRead("catalogOffset", "offset from the catalogue position", "″"),
  ...asRead("starOffset", "offset from the star's image", "″"),
  ...asRead("catalogOffsetError", "centroid offset's error", "″"),
  catalogOffsetSigma: ["offset from the catalogue position", "σ", (s) => s.catalogOffset / s.catalogOffsetError],
  starOffsetSigma: ["offset from the star's image", "σ", (s) => s.starOffset / s.starOffsetError],
  leastOffsetSigma: ["lesser centroid offset", "σ", (s) => Math.min(s.catalogOffset / s.catalogOffsetError, s.starOffset / s.starOffsetError)],
  offsetForSnr: ["lesser centroid offset times the SNR", "", (s) => Math.min(s.catalogOffset, s.starOffset) * s.multipleEvent],
  offsetErrorForSnr: ["centroid offset's error times the SNR", "", (s) => s.catalogOffsetError * s.multipleEvent],
  motionForSnr: ["centroid motion over the SNR", "", (s) => Math.sqrt(s.centroidMotion) / s.multipleEvent],
  bootstrapFalseAlarm: ["log false-alarm probability", "", (s) => Math.max(Math.log10(s.bootstrapFalseAlarm), -320)],
  robustRatio: ["robust statistic over the multiple-event one", "", (s) => s.robustStatistic / s.multipleEvent],
  snrRatio: ["SNR over the multiple-event statistic", "", (s) => s.snr / s.multipleEvent],
  singleEventShare: ["strongest single event over all", "", (s) => s.singleEvent / s.multipleEvent],
  singleEventExcess: ["strongest single event over the mean one", "", (s) => (s.singleEvent * Math.sqrt(s.transits)) / s.multipleEvent],
  secondaryShare: ["secondary eclipse over the transit", "", (s) => s.secondaryEvent / s.multipleEvent],
  haloRatio: ["signal in the halo over the core", "", (s) => s.haloAperture / Math.abs(s.coreAperture)],
  coreShare: ["signal in the core aperture over all", "", (s) => s.coreAperture / s.multipleEvent],
  haloShare: ["signal in the halo aperture over all", "", (s) => s.haloAperture / s.multipleEvent],
  cleanTransitShare: ["share of transits free of rolling bands", "", (s) => s.cleanTransits / s.transits],
  observedDays: ["time spanned by the transits", " d", (s) => s.transits * s.periodDays],
};

const DEFINITIONS = new Map(Object.entries({ ...SIGNAL, ...FURTHER }));

const SIGNAL_FEATURES = Object.keys(SIGNAL);

export function isFuzzyFeature(name: string): boolean {
  return name === "entropy" || name.startsWith("membership");
}

export function featuresOfSet(set: "paper" | "full", { clusters }: Clustering): string[] {
  return [
    ...SIGNAL_FEATURES,
    ...clusters.map((_, at) => `membership${at}`),
    ...(set === "full" ? Object.keys(FURTHER) : []),
  ];
}

function definitionOf(name: string): Definition {
  const cluster = Number(name.slice("membership".length));
  const membership: Compute = (_, __, { memberships, rowCount }, row) => memberships[cluster * rowCount + row];
  return DEFINITIONS.get(name) ?? [`membership in C${cluster}`, "", membership];
}

export function wordsForFeature(name: string): string {
  const [words, unit] = definitionOf(name);
  return unit === "σ" ? `${words} in σ` : words;
}

/** Such as "period = 3.29 d" or "unknown SNR". */
export function describeFeature(name: string, value: number | null): string {
  const [words, unit] = definitionOf(name);
  return value === null ? `unknown ${words}` : `${words} = ${rounded(value)}${unit}`;
}

export interface FeatureMatrix {
  /** [features][rows]; NaN where a feature cannot be had. */
  rows: Float32Array;
  placement: Placement;
}

export function featureMatrix(names: readonly string[], clustering: Clustering, signals: Measurements): FeatureMatrix {
  const placement = placeSignals(clustering, signals);
  const computes = names.map((name) => definitionOf(name)[2]);
  const signalAt = signalReader(signals);
  const rows = new Float32Array(names.length * placement.rowCount);
  for (let row = 0; row < placement.rowCount; row++) {
    const signal = signalAt(row);
    const implied = impliedBy(signal);
    for (let feature = 0; feature < computes.length; feature++) {
      const value = Math.fround(computes[feature](signal, implied, placement, row));
      rows[feature * placement.rowCount + row] = Number.isFinite(value) ? value : Number.NaN;
    }
  }
  return { rows, placement };
}
