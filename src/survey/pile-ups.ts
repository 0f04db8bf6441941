import { firstAtOrAfter } from "../stats/descriptive.ts";
import type { SurveySignal } from "./signals.ts";

/** Many stars with a signal at one period or one time: the spacecraft's doing, as a rule. */
export type PileUp = { stars: number } & ({ periodDays: number } | { timeBjd: number });

interface Mark {
  at: number;
  signal: SurveySignal;
}

const PERIOD_WINDOW = 0.01;
const TIME_WINDOW_DAYS = 0.2;
/** The background is measured over this many windows on each side. */
const BACKGROUND_WINDOWS = 20;
const LEAST_STARS = 5;
const LEAST_SIGMA = 5;
/** One bad moment cannot make a signal that has more transits than this. */
const FEW_TRANSITS = 3;

/** Sets `pileUp` on the signals that lie in one, and lists them, the largest first. */
export function flagPileUps(signals: readonly SurveySignal[]): PileUp[] {
  const times = signals.flatMap((signal) =>
    Array.from({ length: signal.transits <= FEW_TRANSITS ? signal.transits : 0 }, (_, orbit) => ({
      at: signal.epochBjd + orbit * (signal.periodDays ?? 0),
      signal,
    })),
  );
  const periods = signals.flatMap((signal) => (signal.periodDays ? { at: Math.log(signal.periodDays), signal } : []));
  return [
    ...flagCrowds(times, TIME_WINDOW_DAYS, "time").map(({ at, stars }) => ({ timeBjd: at, stars })),
    ...flagCrowds(periods, PERIOD_WINDOW, "period").map(({ at, stars }) => ({ periodDays: Math.exp(at), stars })),
  ].sort((a, b) => b.stars - a.stars);
}

function flagCrowds(marks: Mark[], window: number, kind: SurveySignal["pileUp"]): { at: number; stars: number }[] {
  const places = marks.sort((a, b) => a.at - b.at).map(({ at }) => at);
  const crowds: Mark[][] = [];
  for (const mark of marks.filter(({ at }) => isCrowded(places, at, window))) {
    const last = crowds.at(-1);
    if (last && mark.at - last[last.length - 1].at < window) last.push(mark);
    else crowds.push([mark]);
  }
  return crowds.flatMap((crowd) => {
    const stars = new Set(crowd.map(({ signal }) => signal.star)).size;
    if (stars < LEAST_STARS) return [];
    for (const { signal } of crowd) signal.pileUp = kind;
    return { at: crowd[crowd.length >> 1].at, stars };
  });
}

function isCrowded(places: number[], at: number, window: number): boolean {
  const within = (from: number, to: number): number =>
    firstAtOrAfter(places, at + to * window) - firstAtOrAfter(places, at + from * window);
  const count = within(-0.5, 0.5);
  // The fuller side, so that the edge of the data does not look like a crowd.
  const expected =
    Math.max(1, within(-1 - BACKGROUND_WINDOWS, -1), within(1, 1 + BACKGROUND_WINDOWS)) / BACKGROUND_WINDOWS;
  const poissonDeviance = 2 * (count * Math.log(count / expected) - count + expected);
  return count > 2 * expected && poissonDeviance > LEAST_SIGMA ** 2;
}
