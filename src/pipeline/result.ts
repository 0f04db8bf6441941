import { version } from "../base/package.ts";
import type { Candidate, ScoreResult } from "../base/result.ts";
import { counted, rounded } from "../base/text.ts";
import type { Star } from "../lightcurve/types.ts";
import { periodRangeOf } from "../signal/aliases.ts";
import { HOURS_PER_DAY, PPM } from "../signal/curve.ts";
import { combine } from "../signal/estimates.ts";
import { densityOf } from "../signal/orbit.ts";
import { planetPropertiesOf } from "../signal/planet.ts";
import { transitFlux } from "../signal/transit.ts";
import { resultOf, SIGNIFICANT_SNR } from "../vetting/test.ts";
import { judge } from "../vetting/verdict.ts";
import type { AnalysedSignal, AnalysedStar } from "./analyse.ts";
import type { ScoreOptions } from "./options.ts";
import type { Stopwatch } from "./stopwatch.ts";

export function describeStar(analysed: AnalysedStar, options: ScoreOptions, stopwatch: Stopwatch): ScoreResult {
  const { lightCurve, star, detrended, signals, model, compute } = analysed;
  const warnings = [...analysed.warnings, ...compute.warnings];
  if (options.backend === "cuda" && model.provider !== "cuda") {
    warnings.push(
      "The network ran on the CPU: ONNX Runtime's CUDA provider is not installed. See `exovet-fast doctor`.",
    );
  }
  const { id, mission, time, timeSystem, sources } = lightCurve;
  const { oscillation } = detrended;
  return {
    schemaVersion: 1,
    target: {
      id,
      mission,
      points: time.length,
      spanDays: time[time.length - 1] - time[0],
      timeSystem: timeSystem.name,
      isBarycentric: timeSystem.isBarycentric,
      star,
    },
    candidates: signals.map((signal) => describeSignal(signal, star)),
    warnings,
    ...(options.arrays && { arrays: arraysOf(analysed) }),
    timingsMs: stopwatch.timingsMs(),
    provenance: {
      version,
      model: model.label,
      backend: compute.ranOn,
      inference: model.provider,
      detrending: {
        knotSpacingDays: detrended.spacingDays,
        oscillation: oscillation && { periodDays: oscillation.periodDays, amplitudePpm: oscillation.amplitude / PPM },
      },
      files: sources.map(({ name, product, sector, timeColumn, fluxColumn, fluxKind, qualityMask }) => ({
        name,
        product,
        sector,
        timeColumn,
        fluxColumn,
        fluxKind,
        qualityMask,
      })),
    },
  };
}

function describeSignal(signal: AnalysedSignal, star: Star): Candidate {
  const { fit, given, events, snr, classification, tests, aliases, shortestPeriodDays } = signal;
  const { verdict, reasons } = judge(tests, classification);
  const hasData = events.orbit.length > 0;
  const { radiusEarth, ...fitted } =
    snr >= SIGNIFICANT_SNR ? describeFit(signal, star) : { radiusEarth: null, fit: null };
  // The fit cannot go above the baseline, so without a dip the plain mean is the honest depth.
  const depth = fitted.fit ? fit.depth : combine(events.depth, 1).value;
  return {
    name: given?.name ?? null,
    origin: given ? "given" : "search",
    periodDays: fit.periodDays,
    epochBjd: epochOf(signal),
    durationHours: fit.durationDays * HOURS_PER_DAY,
    depthPpm: hasData ? depth / PPM : null,
    snr: hasData ? snr : null,
    transits: events.orbit.length,
    radiusEarth,
    probabilities: classification?.probabilities ?? null,
    uncertainty: classification?.uncertainty ?? null,
    verdict,
    reasons: [...reasons, ...signal.notes, ...describeAliases(signal)],
    tests: tests.map(resultOf),
    ...fitted,
    given: given && {
      periodDays: given.periodDays,
      epochBjd: given.epoch,
      durationHours: given.durationDays && given.durationDays * HOURS_PER_DAY,
    },
    periodAliases: aliases,
    periodRangeDays: shortestPeriodDays === null ? null : periodRangeOf(signal, shortestPeriodDays, densityOf(star)),
    ...(classification?.attention && { attention: classification.attention }),
  };
}

/** Orbits from the fit's epoch to the one reported: the transit in the data nearest the given one, else the first. */
function orbitsToEpoch({ given, events }: AnalysedSignal): number {
  const wanted = given?.epoch ?? Number.NEGATIVE_INFINITY;
  let nearest = 0;
  events.center.forEach((center, at) => {
    if (Math.abs(center - wanted) < Math.abs(events.center[nearest] - wanted)) nearest = at;
  });
  return events.orbit[nearest] ?? 0;
}

function epochOf(signal: AnalysedSignal): number {
  return signal.fit.epoch + orbitsToEpoch(signal) * (signal.fit.periodDays ?? 0);
}

function describeFit(signal: AnalysedSignal, star: Star): Pick<Candidate, "radiusEarth" | "fit"> {
  const { fit, redNoise } = signal;
  const { errors } = fit;
  const { radiusEarth, ...properties } = planetPropertiesOf(signal, star);
  const orbits = orbitsToEpoch(signal);
  const covariance = errors.epochPeriodCovariance + orbits * errors.periodDays ** 2;
  const epochVariance = errors.epoch ** 2 + orbits * (errors.epochPeriodCovariance + covariance);
  const widened = (error: number): number | null => (error > 0 ? redNoise * error : null);
  return {
    radiusEarth,
    fit: {
      periodErrorDays: widened(errors.periodDays),
      epochErrorDays: widened(Math.sqrt(epochVariance)),
      epochPeriodCovariance: errors.periodDays > 0 ? redNoise ** 2 * covariance : null,
      durationErrorHours: widened(errors.durationDays * HOURS_PER_DAY),
      depthErrorPpm: widened(errors.depth / PPM),
      radiusRatio: fit.radiusRatio,
      impact: fit.impact,
      ...properties,
      limbDarkening: fit.limb,
    },
  };
}

function describeAliases({ aliases }: AnalysedSignal): string[] {
  if (aliases.length === 0) return [];
  const likeliest = aliases.slice(0, 3).map(({ periodDays }) => `${rounded(periodDays, 6)} d`);
  return [`Gaps in the data allow ${counted(aliases.length, "period")}. The likeliest: ${likeliest.join(", ")}.`];
}

function arraysOf({ lightCurve, detrended, signals, periodogram }: AnalysedStar): ScoreResult["arrays"] {
  const { time, flux, weight } = detrended.curve;
  const transits = signals.filter(({ snr }) => snr >= SIGNIFICANT_SNR).map(({ fit }) => transitFlux(time, fit));
  // Float32 values would print with nine digits of rounding noise.
  const tidy = (value: number): number => Math.round(value * 1e8) / 1e8;
  return {
    time: Array.from(time),
    flux: Array.from(lightCurve.flux, tidy),
    trend: Array.from(detrended.trend, tidy),
    detrended: Array.from(flux, (value, point) => (weight[point] > 0 ? tidy(1 + value) : null)),
    model: Array.from(time, (_, point) => tidy(transits.reduce((light, transit) => light * transit[point], 1))),
    periodogram: periodogram && {
      periodDays: Array.from(periodogram.periodDays),
      snr: Array.from(periodogram.snr, tidy),
    },
  };
}
