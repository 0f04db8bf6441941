import { parseOptions } from "../base/options.ts";
import type { Fpp, VetResult } from "../base/vet-result.ts";
import type { LightCurve } from "../lightcurve/types.ts";
import { type Ephemeris, withoutWindows } from "../signal/curve.ts";
import { maskOf } from "../signal/detrend.ts";
import { areHarmonics } from "../signal/harmonics.ts";
import { measureActivity, type StellarActivity } from "../signal/rotation.ts";
import { runDeepTests, runPixelTest } from "../vetting/deep-tests.ts";
import { falsePositiveProbability } from "../vetting/fpp/fpp.ts";
import { type Dilution, dilutionOf } from "../vetting/neighbours/dilution.ts";
import { type Field, fieldOf } from "../vetting/neighbours/field.ts";
import { type Suspect, suspectsOf } from "../vetting/neighbours/suspects.ts";
import { differenceOf } from "../vetting/pixels/difference.ts";
import type { PixelEvidence } from "../vetting/pixels/evidence.ts";
import { locate } from "../vetting/pixels/locate.ts";
import { SIGNIFICANT_SNR } from "../vetting/test.ts";
import { judge } from "../vetting/verdict.ts";
import { type AnalysedStar, analyse } from "./analyse.ts";
import { excludedTimes } from "./request.ts";
import { Stopwatch } from "./stopwatch.ts";
import { type VetOptions, vetOptionsSchema } from "./vet-options.ts";
import { settleVetRequest, type VetRequest } from "./vet-request.ts";
import { describeVetting } from "./vet-result.ts";
import { measuredTransits, type TimedSignal, timeSignal } from "./vet-timing.ts";

export interface VettedSignal extends TimedSignal {
  pixels: PixelEvidence;
  /** Null where there is no significant dip. */
  deep: { dilution: Dilution; suspects: Suspect[]; fpp: Fpp | null } | null;
}

export interface VettedStar extends AnalysedStar {
  signals: VettedSignal[];
  activity: StellarActivity;
  field: Field | null;
  request: VetRequest;
}

/** The result with the arrays behind it, for drawing. */
export interface VetAnalysis extends VettedStar {
  result: VetResult;
}

type TimedStar = Omit<VettedStar, "signals"> & { signals: TimedSignal[] };

/** Takes options that are already valid. */
export async function vetStar(
  lightCurve: LightCurve,
  options: VetOptions,
  stopwatch: Stopwatch = new Stopwatch(),
): Promise<VetAnalysis> {
  const request = await settleVetRequest(lightCurve, options);
  stopwatch.lap("readExtras");
  // The report draws the attention, whether or not the result is to hold it.
  const analysed = await analyse(lightCurve, { ...options, explain: true, arrays: false }, stopwatch);
  const warnings = [...analysed.warnings, ...request.warnings];
  const field = request.neighbours && fieldOf(request.neighbours, lightCurve, analysed.star, request.stamps, warnings);
  stopwatch.lap("neighbours");
  const signals: TimedSignal[] = [];
  for (const signal of analysed.signals) signals.push(await timeSignal(signal, analysed, options));
  stopwatch.lap("timing");
  const dips = signals.filter(isSignificant).flatMap(dipsOf).map(maskOf);
  const activity = measureActivity(withoutWindows({ ...analysed.detrended.curve, flux: lightCurve.flux }, dips));
  stopwatch.lap("rotation");

  const timed = { ...analysed, signals, warnings, activity, field, request };
  const vetted = { ...timed, signals: signals.map((signal) => vetSignal(signal, timed, options, stopwatch)) };
  return { ...vetted, result: describeVetting(vetted, options, stopwatch) };
}

/**
 * Scores one star, then tests each signal in depth and gives its false-positive probability and a conclusion.
 *
 * @example
 * const result = await vet(await readLightCurve("star_lc.fits"), { pixels: ["star_tp.fits"], neighbours: "gaia.csv" });
 * console.log(result.candidates[0].conclusion);
 */
export async function vet(lightCurve: LightCurve, options: VetOptions = {}): Promise<VetResult> {
  return (await vetStar(lightCurve, parseOptions(vetOptionsSchema, options))).result;
}

const isSignificant = ({ snr }: TimedSignal): boolean => snr >= SIGNIFICANT_SNR;

/** A signal's transits and its secondary eclipses. */
function dipsOf(signal: TimedSignal): Ephemeris[] {
  const { fit, folded } = signal;
  const secondary = folded?.scan.secondary;
  return [
    fit,
    ...(measuredTransits(signal) ?? []),
    ...(secondary ? [{ ...fit, epoch: fit.epoch + secondary.offsetDays }] : []),
  ];
}

function vetSignal(signal: TimedSignal, timed: TimedStar, options: VetOptions, stopwatch: Stopwatch): VettedSignal {
  const { lightCurve, star, detrended, activity, field, request } = timed;
  const others = timed.signals.filter((other) => other !== signal && isSignificant(other));
  const pixels = lookAtPixels(signal, request, [
    ...excludedTimes(lightCurve, options.mask),
    ...others
      .filter((other) => !isSameDip(signal, other))
      .flatMap(dipsOf)
      .map(maskOf),
  ]);
  stopwatch.lap("pixels");
  if (!isSignificant(signal))
    return { ...signal, pixels, tests: [...signal.tests, ...runPixelTest(pixels)], deep: null };

  const dilution = dilutionOf(signal, lightCurve, star, field);
  const suspects = field ? suspectsOf(field, dilution.depth, pixels.location, request.cleared) : [];
  const siblings = others.filter(
    ({ tests, classification, aliases }) =>
      aliases.length === 0 && judge(tests, classification).verdict === "planet-candidate",
  );
  const { oscillation } = detrended;
  const evidence = { ...signal, ...pixels, lightCurve, star, oscillation, others, siblings, activity, dilution };
  const tests = [...signal.tests, ...runDeepTests(evidence)];
  stopwatch.lap("deepTests");
  const fpp = falsePositiveProbability({ ...evidence, field, suspects, contrast: request.contrast }, request.seed);
  stopwatch.lap("fpp");
  return { ...signal, tests, pixels, deep: { dilution, suspects, fpp } };
}

/** A signal may be listed twice, or beside its own secondary eclipse. */
function isSameDip(signal: TimedSignal, other: TimedSignal): boolean {
  return areHarmonics(signal.fit, other.fit, signal.curve.time, 2);
}

/** The pixels need not be of the light curve's own times: the ephemeris reaches as far as its errors let it. */
function lookAtPixels(signal: TimedSignal, { stamps }: VetRequest, excluded: Ephemeris[]): PixelEvidence {
  const { fit, redNoise } = signal;
  const measured = measuredTransits(signal)?.map(({ epoch }) => epoch);
  const dueIn = (time: Float64Array): number[] => {
    const { periodDays, epoch, durationDays, errors } = fit;
    if (periodDays === null) return [epoch];
    const farthest = (0.25 * durationDays) / (redNoise * errors.periodDays || Number.MIN_VALUE);
    const [first, last] = [time[0], time[time.length - 1]].map((when) => Math.round((when - epoch) / periodDays));
    return Array.from({ length: last - first + 1 }, (_, at) => first + at)
      .filter((orbit) => Math.abs(orbit) <= Math.max(1, farthest))
      .map((orbit) => epoch + orbit * periodDays);
  };
  const differences = stamps.flatMap(
    (stamp) => differenceOf(stamp, fit, measured ?? dueIn(stamp.time), excluded) ?? [],
  );
  return { stamps, differences, location: locate(differences) };
}
