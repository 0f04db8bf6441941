import { HOURS_PER_DAY, wrapped } from "../signal/curve.ts";
import { firstAtOrAfter } from "../stats/descriptive.ts";
import type { SurveySignal } from "./signals.ts";

/** Thirty TESS pixels: about how far a bright binary's light reaches. */
const NEAR_DEG = 10 / 60;
/** Stars farther apart, or of unknown place, must match so well that chance would do it for few signals. */
const MOST_CHANCE = 0.001;
/** The natural log of the range of periods that signals spread over. */
const PERIOD_SPREAD = 3;
/** Keeps the work linear inside a pile-up, which is flagged in its own right. */
const MOST_NEIGHBOURS = 200;

function isNear(a: SurveySignal, b: SurveySignal): boolean {
  if (a.raDeg === null || a.decDeg === null || b.raDeg === null || b.decDeg === null) return false;
  const eastDeg = wrapped(a.raDeg - b.raDeg, 360) * Math.cos((a.decDeg * Math.PI) / 180);
  return Math.hypot(eastDeg, a.decDeg - b.decDeg) < NEAR_DEG;
}

/** `multiple` is the first one's period over the second's. */
function isShared(a: SurveySignal, b: SurveySignal, multiple: number, rivals: number): boolean {
  const durationDays = Math.max(a.durationHours, b.durationHours) / HOURS_PER_DAY;
  const spanDays = Math.min(a.spanDays, b.spanDays);
  const offsetDays = Math.abs(wrapped(a.epochBjd - b.epochBjd, b.periodDays));
  const mismatch = a.periodDays && b.periodDays ? Math.abs(a.periodDays / (multiple * b.periodDays) - 1) : null;
  if (offsetDays > durationDays / 2 || (mismatch ?? 0) * spanDays > durationDays / 2 || a.star === b.star) return false;
  const phaseChance = (2 * Math.max(offsetDays, durationDays / 50)) / (b.periodDays ?? spanDays);
  const periodChance = mismatch === null ? 1 : (2 * mismatch) / PERIOD_SPREAD;
  return isNear(a, b) || rivals * phaseChance * periodChance < MOST_CHANCE;
}

/** Sets `sharedWith` on signals that keep step with another star's, at its period or twice it: one source, seen twice. */
export function flagSharedEphemerides(signals: readonly SurveySignal[]): void {
  const periodic = signals.filter(({ periodDays }) => periodDays !== null);
  const single = signals.filter(({ periodDays }) => periodDays === null);
  compareNeighbours(periodic, [1, 2]);
  compareNeighbours(single, [1]);
}

function compareNeighbours(signals: SurveySignal[], multiples: number[]): void {
  const placeOf = (signal: SurveySignal): number => signal.periodDays ?? signal.epochBjd;
  const places = signals.sort((a, b) => placeOf(a) - placeOf(b)).map(placeOf);
  for (const signal of signals) {
    const durationDays = signal.durationHours / HOURS_PER_DAY;
    for (const multiple of multiples) {
      const place = placeOf(signal) / multiple;
      const reach = signal.periodDays === null ? durationDays : (place * durationDays) / signal.spanDays;
      const middle = firstAtOrAfter(places, place);
      const first = Math.max(middle - MOST_NEIGHBOURS, firstAtOrAfter(places, place - reach));
      const last = Math.min(middle + MOST_NEIGHBOURS, firstAtOrAfter(places, place + reach));
      for (const other of signals.slice(first, last)) {
        if (!isShared(signal, other, multiple, signals.length - 1)) continue;
        signal.sharedWith ??= other.star;
        other.sharedWith ??= signal.star;
      }
    }
  }
}
