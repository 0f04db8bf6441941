import type { Compute } from "../base/compute.ts";
import type { FoldedSignal } from "../classifier/classify.ts";
import type { LightCurve, Star } from "../lightcurve/types.ts";
import { findAliases, type PeriodAlias, shortestUnseenPeriod } from "../signal/aliases.ts";
import { HOURS_PER_DAY, PPM } from "../signal/curve.ts";
import type { Detrended } from "../signal/detrend.ts";
import { type Measurement, measure } from "../signal/measure.ts";
import type { Periodogram } from "../signal/search.ts";
import { SIGNIFICANT_SNR } from "../vetting/test.ts";
import { findSignals } from "./find-signals.ts";
import type { ScoreOptions } from "./options.ts";
import { refineGiven } from "./refine-given.ts";
import { DEFAULT_SHORTEST_PERIOD_DAYS, type GivenSignal, periodRange, settleRequest } from "./request.ts";
import { maskSiblings, mayHaveSibling } from "./siblings.ts";
import { Stopwatch } from "./stopwatch.ts";
import { Workspace } from "./workspace.ts";

export interface PreparedSignal extends Measurement {
  /** Null for one that the search found. */
  given: GivenSignal | null;
  /** Every period that the data allow, likeliest first; empty where there is only one. */
  aliases: PeriodAlias[];
  /** For a single transit: the shortest period that would have shown no second one. */
  shortestPeriodDays: number | null;
  /** Sentences on what refining a given ephemeris found. */
  notes: string[];
}

/** A star detrended, with its signals found, fitted and folded: everything before the network and the tests. */
export interface PreparedStar {
  lightCurve: LightCurve;
  star: Star;
  detrended: Detrended;
  /** Given ephemerides first, then the strongest first. */
  signals: PreparedSignal[];
  periodogram: Periodogram | null;
  warnings: string[];
  compute: Compute;
}

export async function prepareStar(
  lightCurve: LightCurve,
  options: ScoreOptions = {},
  stopwatch: Stopwatch = new Stopwatch(),
): Promise<PreparedStar> {
  const request = await settleRequest(lightCurve, options);
  const workspace = new Workspace(lightCurve, request);
  refineGiven(workspace, request, lightCurve.time);
  stopwatch.lap("refine");
  const periodogram = findSignals(workspace, request);
  stopwatch.lap("search");

  const shortestDays = request.search?.shortestDays ?? DEFAULT_SHORTEST_PERIOD_DAYS;
  const wanted = [...workspace.signals];
  const measureAll = (): Measurement[] => wanted.map((signal) => measure(workspace.conclude(signal), request.compute));
  let measurements = measureAll();
  if (!request.search && measurements.some(mayHaveSibling)) {
    maskSiblings(workspace, request, periodRange(lightCurve, {}));
    measurements = measureAll();
  }
  const signals = wanted.map((signal, at): PreparedSignal => {
    const detection = measurements[at];
    const isSignificant = detection.snr >= SIGNIFICANT_SNR;
    // A given period is the user's knowledge, which gaps in these data do not undo.
    const aliases = isSignificant && !signal.given ? findAliases(detection, shortestDays, workspace.densitySun) : [];
    return {
      ...detection,
      given: signal.given,
      aliases: aliases.length > 1 ? aliases.map(({ periodDays, probability }) => ({ periodDays, probability })) : [],
      shortestPeriodDays: isSignificant && detection.fit.periodDays === null ? shortestUnseenPeriod(detection) : null,
      notes: signal.notes,
    };
  });
  const isFromOptions = ({ given }: PreparedSignal): boolean => given !== null && given.name === null;
  const rankOf = (signal: PreparedSignal): number => (isFromOptions(signal) ? 0 : signal.given ? 1 : 2);
  signals.sort((a, b) => rankOf(a) - rankOf(b) || b.snr - a.snr);
  stopwatch.lap("fit");
  return {
    lightCurve,
    star: request.star,
    detrended: workspace.detrended,
    signals,
    periodogram,
    warnings: request.warnings,
    compute: request.compute,
  };
}

/** What the network takes, in scoring and in training alike; null for a signal that has no fold. */
export function foldedSignalOf({ folded, fit, snr }: Measurement, star: Star): FoldedSignal | null {
  if (!folded) return null;
  const { fold } = folded;
  return {
    fold,
    periodDays: fold.periodDays,
    durationHours: fit.durationDays * HOURS_PER_DAY,
    depthPpm: fit.depth / PPM,
    snr,
    star,
  };
}
