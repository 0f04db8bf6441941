import { type Ephemeris, type FlatCurve, withoutWindows } from "../signal/curve.ts";
import { maskOf } from "../signal/detrend.ts";
import { MOST_GLITCHES } from "../signal/glitch.ts";
import type { Detection } from "../signal/measure.ts";
import {
  countTrials,
  measureRedNoise,
  type Periodogram,
  type SearchRange,
  searchEvents,
  searchPeriods,
  searchRange,
  strongestPeaks,
} from "../signal/search.ts";
import { SIGNIFICANT_SNR } from "../vetting/test.ts";
import { findGlitches } from "./glitches.ts";
import type { StarRequest } from "./request.ts";
import { cleanRepetitionOf, fitPeak, LEAST_SINGLE_SNR, standsUp, takePeriodic, takeSingle } from "./take-signal.ts";
import type { Workspace } from "./workspace.ts";

const MOST_ROUNDS = 24;
const MOST_SIGNALS = 16;
/** A star that gives this many weak false leads in a row has nothing more to give. */
const MOST_WEAK_LEADS = 3;
const WEAK_SNR = 10;
/** From this many trial periods a pass costs more than looking for glitches first does. */
const COSTLY_TRIALS = 50_000;
const LEAST_POINTS = 12;

/** The SNR that noise alone seldom reaches in a search of this many periods. A weaker peak is not reported. */
function noiseCeiling(trials: number): number {
  const phasesPerTrial = 400;
  return Math.min(SIGNIFICANT_SNR, Math.sqrt(2 * Math.log(trials * phasesPerTrial)) + 0.7);
}

/** Searches, masks what it finds, detrends again and repeats. Returns the first round's periodogram. */
export function findSignals(workspace: Workspace, request: StarRequest): Periodogram | null {
  if (!request.search || workspace.detrended.curve.time.length < LEAST_POINTS) return null;
  const range = searchRange(request.search.shortestDays, request.search.longestDays, workspace.densitySun);
  const trials = countTrials(workspace.detrended.curve, range);
  const leastSnr = noiseCeiling(trials);
  const distractions: Ephemeris[] = [];
  let firstPeriodogram: Periodogram | null = null;

  for (let round = 0, weakLeads = 0; weakLeads < MOST_WEAK_LEADS; round++) {
    const known = workspace.signals.length;
    if (round === MOST_ROUNDS || known >= MOST_SIGNALS + request.given.length) {
      request.warnings.push(
        "The search stopped at its limit of signals and false leads, so weaker signals may remain.",
      );
      break;
    }
    let curve = withoutWindows(workspace.unexplained(), distractions);
    const noise = measureRedNoise(curve);
    const clearGlitches = (): boolean => {
      const glitches = findGlitches(workspace, curve, noise);
      distractions.push(...glitches);
      curve = withoutWindows(curve, glitches);
      return glitches.length > 0;
    };
    if (trials > COSTLY_TRIALS) clearGlitches();
    const periodogram = searchPeriods(curve, range, noise, workspace.compute);
    firstPeriodogram ??= periodogram;
    const best = bestDetection(workspace, curve, periodogram, range, leastSnr);
    const repetition = best && cleanRepetitionOf(best);
    const hasManyTransits = repetition?.repeats && repetition.rest.count >= MOST_GLITCHES;
    if (!hasManyTransits && trials <= COSTLY_TRIALS && clearGlitches()) continue;
    const events = searchEvents(curve, noise, LEAST_SINGLE_SNR, 8);

    if (best && repetition?.repeats && best.snr > 0.9 * (events[0]?.snr ?? 0)) {
      takePeriodic(workspace, best, range, leastSnr, distractions);
      // Anything weaker than a signal that noise could have made is noise.
      if (best.snr < SIGNIFICANT_SNR && events.length === 0) break;
    } else if (events.length > 0) {
      // Events of about the strongest one's size would have paired with it by now, if they could.
      for (const event of events.filter(({ snr }) => snr > 0.75 * events[0].snr))
        takeSingle(workspace, event, distractions);
    } else if (best) {
      distractions.push(maskOf(best.fit));
    } else break;
    const wasWeakLead = workspace.signals.length === known && (best?.snr ?? 0) < WEAK_SNR;
    weakLeads = wasWeakLead ? weakLeads + 1 : 0;
  }
  dropFaded(workspace, leastSnr);
  return firstPeriodogram;
}

/** Later masks change the trend and take points away, which can leave an earlier find with nothing to stand on. */
function dropFaded(workspace: Workspace, leastSnr: number): void {
  for (const signal of workspace.signals.filter(({ given }) => given === null).reverse()) {
    if (!standsUp(workspace, signal, leastSnr)) workspace.remove(signal);
  }
}

/** Fits the leading peaks with a transit's shape. The grid is coarse, so a weak signal's peak may not be the highest. */
function bestDetection(
  workspace: Workspace,
  curve: FlatCurve,
  periodogram: Periodogram,
  range: SearchRange,
  leastSnr: number,
): Detection | null {
  const peaks = strongestPeaks(periodogram, range, 3);
  const contenders = peaks.filter(({ snr }) => snr > Math.max(leastSnr - 0.8, peaks[0].snr - 1));
  const detections = contenders.map((peak) => fitPeak(workspace, curve, peak)).filter(({ snr }) => snr >= leastSnr);
  return detections.sort((a, b) => b.snr - a.snr)[0] ?? null;
}
