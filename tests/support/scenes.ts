import { score } from "../../src/index.ts";
import { dwarfOf, planetOf, tessObserving } from "../../src/signal/simulate/population.ts";
import { simulate } from "../../src/signal/simulate/simulate.ts";

export const SUN = dwarfOf(1);

export const planet = (periodDays, radiusEarth, more = {}) => ({
  ...planetOf(SUN, periodDays, radiusEarth, 0.3),
  ...more,
});

/** A TESS sector of a Sun, at ten minutes and 100 ppm an hour, unless `more` says otherwise. */
export const sector = (eclipsers = [], more = {}) =>
  simulate({ seed: 1, star: SUN, observing: tessObserving(10, 100), eclipsers, ...more });

export const ephemerisOf = ({ periodDays, epochBjd, durationHours }) => ({
  period: periodDays,
  epoch: epochBjd,
  duration: durationHours,
});

/** The candidate at the first injected signal's own ephemeris. */
export const scoreAtTruth = async ({ curve, truth }, options = {}) =>
  (await score(curve, { ...ephemerisOf(truth[0]), ...options })).candidates[0];

export const testOf = (candidate, name) => candidate.tests.find((test) => test.name === name);

export const failedTests = (candidate) =>
  candidate.tests.filter((test) => test.status === "fail").map((test) => test.name);

/** A copy of the curve with `change(days from the start)` added to its flux. */
export const changed = (curve, change) => ({
  ...curve,
  flux: curve.flux.map((flux, point) => flux + change(curve.time[point] - curve.time[0])),
});
