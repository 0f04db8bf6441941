import type { Estimates } from "../../signal/estimates.ts";
import type { TransitEvents } from "../../signal/events.ts";
import { rmsOf } from "../../signal/timing-variations.ts";
import type { TransitTime } from "../../signal/transit-times.ts";
import { bootstrapIntervals, type Interval } from "../../stats/resampling.ts";

const DRAWS = 400;
const LEAST_OF_EACH = 3;

/** Odd less even, by resampling the transits. Null where either kind is too few for that to mean anything. */
export function oddEvenIntervals(events: TransitEvents, seed: number): { depth: Interval; delayDays: Interval } | null {
  const covered = Array.from(events.orbit.keys()).filter((at) => events.coverage[at] >= 0.5);
  const odd = covered.filter((at) => events.orbit[at] % 2 !== 0).length;
  if (Math.min(odd, covered.length - odd) < LEAST_OF_EACH) return null;
  const oddLessEven = ({ value, weight }: Estimates, drawn: number[]): number | null => {
    const [sums, totals] = [new Float64Array(2), new Float64Array(2)];
    for (const at of drawn) {
      sums[events.orbit[at] & 1] += weight[at] * value[at];
      totals[events.orbit[at] & 1] += weight[at];
    }
    return totals[0] > 0 && totals[1] > 0 ? sums[1] / totals[1] - sums[0] / totals[0] : null;
  };
  const { depth, delayDays } = bootstrapIntervals(
    covered,
    (at) => at,
    (drawn) => ({ depth: oddLessEven(events.depth, drawn), delayDays: oddLessEven(events.delayDays, drawn) }),
    { draws: DRAWS, seed },
  );
  return depth && delayDays && { depth, delayDays };
}

export function rmsInterval(times: TransitTime[], seed: number): Interval {
  const measure = (drawn: TransitTime[]) => ({ rms: rmsOf(drawn) });
  return bootstrapIntervals(times, ({ orbit }) => orbit, measure, { draws: DRAWS, seed }).rms as Interval;
}
