import { counted, rounded } from "../../base/text.ts";
import { sum } from "../../stats/descriptive.ts";
import { pass, undermine, type VettingTest } from "../test.ts";

/** In whole transits. */
const THRESHOLD = 0.6;
const LEAST_POINTS = 3;

export const coverage: VettingTest = {
  name: "coverage",
  run({ events, fit, lightCurve: { sources } }) {
    const value = sum(events.coverage);
    const { cadenceDays } = sources.findLast((source) => source.startTime <= events.center[0]) ?? sources[0];
    const points = Math.max(1, Math.round(value * Math.max(1, fit.durationDays / cadenceDays)));
    const held = `The data hold ${rounded(value)} transits' worth, in about ${counted(points, "point")}`;
    return value < THRESHOLD || points < LEAST_POINTS
      ? undermine(value, THRESHOLD, `${held}: too little to judge.`)
      : pass(value, THRESHOLD, `${held}.`);
  },
};
