import type { Candidate } from "../base/result.ts";
import { counted, rounded } from "../base/text.ts";
import type { VetResult, VettedCandidate } from "../base/vet-result.ts";
import { assessCandidate } from "../catalog/assess.ts";
import { lengthOf } from "../lightcurve/sky.ts";
import { findAliases } from "../signal/aliases.ts";
import { PPM } from "../signal/curve.ts";
import { densityOf } from "../signal/orbit.ts";
import { rmsOf, SIGNIFICANT_VARIATIONS } from "../signal/timing-variations.ts";
import { timeOf } from "../signal/transit-times.ts";
import type { Interval } from "../stats/resampling.ts";
import { conclude } from "../vetting/conclusion.ts";
import { hostOf } from "../vetting/fpp/host.ts";
import type { Dilution } from "../vetting/neighbours/dilution.ts";
import type { Suspect } from "../vetting/neighbours/suspects.ts";
import { APERTURE_RADII, acrossFiles, depthWithin } from "../vetting/pixels/apertures.ts";
import type { Difference } from "../vetting/pixels/difference.ts";
import { OFF_TARGET_SIGMAS } from "../vetting/pixels/difference-image.ts";
import { pixelObstacle } from "../vetting/pixels/evidence.ts";
import { errorOf, exclusionRadiusOf, type Location } from "../vetting/pixels/locate.ts";
import { opticsOf } from "../vetting/pixels/psf.ts";
import { oddEvenIntervals, rmsInterval } from "../vetting/system/intervals.ts";
import { inPercent, inPpm, inSigmas } from "../vetting/test.ts";
import { DEFAULT_SHORTEST_PERIOD_DAYS } from "./request.ts";
import { describeStar } from "./result.ts";
import type { Stopwatch } from "./stopwatch.ts";
import type { VettedSignal, VettedStar } from "./vet.ts";
import type { VetOptions } from "./vet-options.ts";

const MINUTES_PER_DAY = 1440;
/** Of the neighbours that could not make the dip, only the nearest are listed. */
const MOST_TOO_FAINT = 30;

const scaled = ([low, high]: Interval, factor: number) => ({ low: low * factor, high: high * factor });

export function describeVetting(vetted: VettedStar, options: VetOptions, stopwatch: Stopwatch): VetResult {
  const scored = describeStar(vetted, options, stopwatch);
  const candidates = scored.candidates.map(({ attention, ...candidate }, at) => ({
    ...describeSignal(candidate, vetted.signals[at], vetted),
    ...(options.explain && attention && { attention }),
  }));
  stopwatch.lap("conclude");
  const { rotationDays, range } = vetted.activity;
  const activity = { rotationPeriodDays: rotationDays, rangePpm: range === null ? null : range / PPM };
  return { ...scored, candidates, activity, timingsMs: stopwatch.timingsMs() };
}

function describeSignal(scored: Candidate, signal: VettedSignal, vetted: VettedStar): VettedCandidate {
  const { star, field, request, lightCurve } = vetted;
  const { deep, pixels, tests } = signal;
  const source = pixels.location && describeSource(pixels.location);
  const timing = describeTiming(signal, request.seed);
  const intervals = deep && signal.folded && oddEvenIntervals(signal.events, request.seed);
  const remarks = [
    !deep && tests.find((test) => test.name === "difference-image" && test.status === "fail")?.message,
    deep && pixels.stamps.length > 0 && pixelObstacle(pixels),
    timing?.isSignificant && timingRemark(timing),
    deep && field && neighbourRemark(deep.suspects, source),
    deep && dilutionRemark(deep.dilution),
  ];
  const candidate = { ...scored, reasons: [...scored.reasons, ...remarks.filter((text) => typeof text === "string")] };

  // A pass says little where the centroids leave room for a source anywhere in the aperture.
  const { apertureRadius, arcsecPerPixel } = opticsOf(lightCurve.mission);
  const isPlaced =
    source !== null &&
    source.sigmas <= OFF_TARGET_SIGMAS &&
    source.exclusionRadiusArcsec < apertureRadius * arcsecPerPixel;
  const conclusion = conclude(
    {
      candidate,
      tests,
      fpp: deep?.fpp ?? null,
      radiusEarth: deep?.dilution.radiusEarth ?? null,
      hasContrastCurve: request.contrast !== null,
      hasNeighbourTable: field !== null,
      isOnTarget: isPlaced || (field !== null && (deep?.suspects ?? []).every(({ status }) => status !== "possible")),
      isStarMeasured: hostOf(star).assumption === null,
      // Validation rests on these data alone, so even a given period must be the only one that they allow.
      isPeriodUnique:
        deep !== null &&
        signal.folded !== null &&
        findAliases(signal, DEFAULT_SHORTEST_PERIOD_DAYS, densityOf(star)).length <= 1,
    },
    request.thresholds,
  );
  return {
    ...candidate,
    ...conclusion,
    fpp: deep?.fpp ?? null,
    source,
    apertures: describeApertures(pixels.differences),
    neighbours: deep && field && describeSuspects(deep.suspects),
    dilution: deep && describeDilution(deep.dilution),
    timing,
    population: deep && describePopulation(scored, vetted),
    oddEven: intervals && {
      depthDifferencePpm: scaled(intervals.depth, 1 / PPM),
      offsetMinutes: scaled(intervals.delayDays, MINUTES_PER_DAY),
    },
  };
}

function describePopulation(scored: Candidate, { star, lightCurve }: VettedStar): VettedCandidate["population"] {
  const assessment = assessCandidate(scored, star, lightCurve.mission);
  if (!assessment) return null;
  const { regime, ambiguity, leadingTerms, summary } = assessment;
  return { regime, ambiguity, leadingTerms: leadingTerms.map(({ words, shap }) => ({ words, shap })), summary };
}

function describeSource(location: Location): VettedCandidate["source"] {
  return {
    eastArcsec: location.eastArcsec,
    northArcsec: location.northArcsec,
    offsetArcsec: lengthOf(location),
    errorArcsec: errorOf(location),
    sigmas: location.sigmas,
    exclusionRadiusArcsec: exclusionRadiusOf(location),
    files: location.sightings.map((sighting) => {
      const { eastArcsec, northArcsec, snr, difference } = sighting;
      const { name, sector } = difference.stamp.file;
      return { name, sector, eastArcsec, northArcsec, errorArcsec: errorOf(sighting), snr };
    }),
  };
}

function describeApertures(differences: Difference[]): VettedCandidate["apertures"] {
  return APERTURE_RADII.flatMap((radiusPixels) => {
    const { value, error, count } = acrossFiles(differences, (stamp) => depthWithin(stamp, radiusPixels));
    return count > 0 ? { radiusPixels, depthPpm: value / PPM, errorPpm: error / PPM } : [];
  });
}

function describeSuspects(suspects: Suspect[]): VettedCandidate["neighbours"] {
  const targetShare = 1 / suspects.reduce((total, { light }) => total + light, 1);
  return suspects
    .filter(({ status }, rank) => status !== "too-faint" || rank < MOST_TOO_FAINT)
    .map((suspect) => {
      const { id, eastArcsec, northArcsec, magnitudeDifference, light, neededDepth, status } = suspect;
      const [separationArcsec, apertureShare] = [lengthOf(suspect), light * targetShare];
      return { id, eastArcsec, northArcsec, separationArcsec, magnitudeDifference, apertureShare, neededDepth, status };
    });
}

function describeDilution({ depth, radiusEarth, sectors }: Dilution): VettedCandidate["dilution"] {
  return {
    depthPpm: depth / PPM,
    radiusEarth,
    sectors: sectors.map(({ depth: own, ...sector }) => ({
      ...sector,
      depthPpm: own.value / PPM,
      errorPpm: own.error / PPM,
    })),
  };
}

function describeTiming({ timing, isFolded }: VettedSignal, seed: number): VettedCandidate["timing"] {
  if (!timing) return null;
  const { ephemeris, times, significance, cycle } = timing;
  return {
    transits: times.map((time) => ({
      orbit: time.orbit - times[0].orbit,
      timeBjd: timeOf(ephemeris, time),
      errorMinutes: time.errorDays * MINUTES_PER_DAY,
      delayMinutes: time.delayDays * MINUTES_PER_DAY,
    })),
    rmsMinutes: rmsOf(times) * MINUTES_PER_DAY,
    rmsIntervalMinutes: scaled(rmsInterval(times, seed), MINUTES_PER_DAY),
    significance,
    isSignificant: significance >= SIGNIFICANT_VARIATIONS,
    cycle: cycle && { periodDays: cycle.periodDays, amplitudeMinutes: cycle.amplitudeDays * MINUTES_PER_DAY },
    isFolded,
  };
}

function timingRemark({ rmsMinutes, significance, cycle, isFolded }: NonNullable<VettedCandidate["timing"]>): string {
  const size = `${rounded(rmsMinutes, 2)} min RMS (${inSigmas(significance)})`;
  const repeat = cycle ? `, in a cycle of ${rounded(cycle.periodDays)} d` : "";
  return `The transits come early and late by ${size}${repeat}${isFolded ? ", so they were folded on their measured times" : ""}.`;
}

function neighbourRemark(suspects: Suspect[], source: VettedCandidate["source"]): string {
  const possible = suspects.filter(({ status }) => status === "possible");
  if (possible.length === 0) return "No listed neighbour can be the source.";
  const first = possible.reduce((a, b) => ((b.sigmas ?? b.neededDepth) < (a.sigmas ?? a.neededDepth) ? b : a));
  const which = `${first.id}, ${rounded(lengthOf(first))}″ away, which would have to lose ${inPercent(first.neededDepth)} of its light`;
  return source && source.sigmas > OFF_TARGET_SIGMAS
    ? `The dip lies at ${which}.`
    : `${counted(possible.length, "neighbour")} could be the source${possible.length > 1 ? ", such as" : ":"} ${which}.`;
}

function dilutionRemark({ factor, depth, radiusEarth }: Dilution): string | null {
  if (factor < 1.01) return null;
  const size = radiusEarth === null ? "" : ` and the radius ${rounded(radiusEarth)} Earths`;
  return `Without the neighbours' light, the depth is ${inPpm(depth)}${size}.`;
}
