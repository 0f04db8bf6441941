import { withoutWindows } from "../signal/curve.ts";
import { maskOf } from "../signal/detrend.ts";
import { densityOf } from "../signal/orbit.ts";
import { countTrials, measureRedNoise, type Periodogram, searchPeriods, searchRange } from "../signal/search.ts";
import type { PreparedStar } from "./prepare.ts";

/** About a tenth of a second's work, in trial periods times days of data. */
const MOST_WORK = 4e7;
const LONGEST_SPAN_DAYS = 10_000;

/** Where nothing was searched for: the periods round the first given one, to show that it is the peak. Null if slow. */
export function searchNearGiven({ detrended: { curve }, signals, star }: PreparedStar): Periodogram | null {
  const periodDays = signals[0]?.fit.periodDays;
  const spanDays = curve.time[curve.time.length - 1] - curve.time[0];
  if (!periodDays || periodDays > spanDays || spanDays > LONGEST_SPAN_DAYS || spanDays / periodDays > 1000) return null;
  const range = searchRange(periodDays / 3.5, Math.min(3.5 * periodDays, spanDays), densityOf(star));
  if (countTrials(curve, range) * spanDays > MOST_WORK) return null;
  const noise = measureRedNoise(
    withoutWindows(
      curve,
      signals.map(({ fit }) => maskOf(fit)),
    ),
  );
  return searchPeriods(curve, range, noise);
}
