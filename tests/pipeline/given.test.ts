import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { resultSchema } from "../../src/base/result.ts";
import { lightCurveFromArrays, score } from "../../src/index.ts";
import { UNKNOWN_STAR } from "../../src/lightcurve/star.ts";
import { keplerObserving, tessObserving } from "../../src/signal/simulate/population.ts";
import { changed, ephemerisOf, failedTests, planet, scoreAtTruth, sector, testOf } from "../support/scenes.ts";
import { withTimingVariations } from "../support/timing.ts";

const neptune = sector([planet(3.7123, 4)]);
const ephemeris = ephemerisOf(neptune.truth[0]);

describe("a given ephemeris", () => {
  test("yields a candidate with the planet's true properties", async () => {
    const result = resultSchema.parse(await score(neptune.curve, ephemeris));
    const [candidate] = result.candidates;
    expect(result.candidates).toHaveLength(1);
    expect(candidate.verdict).toBe("planet-candidate");
    expect(Math.abs(candidate.periodDays - 3.7123)).toBeLessThan(4 * candidate.fit.periodErrorDays);
    expect(Math.abs(candidate.epochBjd - ephemeris.epoch)).toBeLessThan(4 * candidate.fit.epochErrorDays);
    expect(candidate.fit.epochPeriodCovariance).toBeLessThan(0);
    expect(candidate.radiusEarth / 4).toBeCloseTo(1, 1);
    expect(candidate.fit.radiusErrorEarth).toBeGreaterThan(0.1 * candidate.radiusEarth);
    expect(candidate.fit.equilibriumTemperatureK).toBeCloseTo(255 * (365.25 / 3.7123) ** (1 / 3), -1.3);
    expect(candidate.fit.insolationEarth / (365.25 / 3.7123) ** (4 / 3)).toBeCloseTo(1, 2);
  });

  const cases = [1 / 3, 2, 10, 30].flatMap((cadence) => [0.5, 2, 6, 13].map((hours) => [cadence, hours]));
  test.each(cases)("keeps its depth within 5%% on a spotted star at %d min for %d h", async (cadence, hours) => {
    const periodDays = hours > 3 ? 7.31 : 1.237;
    const centralHours = 1.8 * Math.cbrt(periodDays);
    const simulation = sector([planet(periodDays, 8, { speed: centralHours / hours, lightRatio: 0 })], {
      observing: tessObserving(cadence, 60),
      rotation: { periodDays: 9, amplitude: 0.005 },
    });
    expect(simulation.truth[0].durationHours / hours).toBeCloseTo(1, 0.7);
    expect(Math.abs((await scoreAtTruth(simulation)).depthPpm / simulation.truth[0].depthPpm - 1)).toBeLessThan(0.05);
  });

  test("keeps its depth where one transit sits in a broad instrumental dip", async () => {
    const center = ephemeris.epoch - neptune.curve.time[0];
    const curve = changed(neptune.curve, (days) => (Math.abs(days - center) < 0.22 ? -0.004 : 0));
    expect((await scoreAtTruth({ ...neptune, curve })).depthPpm / neptune.truth[0].depthPpm).toBeCloseTo(1, 1);
  });

  test("is refined where it has drifted or been rounded, and both are reported", async () => {
    const drifted = { ...ephemeris, period: 3.7128, epoch: ephemeris.epoch - 400 * 3.7123 };
    for (const given of [
      drifted,
      { ...ephemeris, period: 3.7 },
      { period: 3.71 },
      { period: 3.7123, epoch: ephemeris.epoch },
    ]) {
      const [candidate] = (await score(neptune.curve, given)).candidates;
      expect(candidate.periodDays).toBeCloseTo(3.7123, 2.7);
      expect(candidate.epochBjd).toBeCloseTo(ephemeris.epoch, 1.7);
      expect(candidate.given.periodDays).toBe(given.period);
    }
    expect((await score(neptune.curve, drifted)).candidates[0].reasons.join()).toContain("stale");
  });

  test("is inconclusive at the wrong phase, with a word on where the dip is", async () => {
    const [candidate] = (await score(neptune.curve, { ...ephemeris, epoch: ephemeris.epoch + 1.5 })).candidates;
    expect(candidate).toMatchObject({ verdict: "inconclusive", periodDays: 3.7123, fit: null, radiusEarth: null });
    expect(candidate.reasons.join()).toMatch(/no significant signal.*Leave out the epoch/);
  });

  test("finds no significance in the trend's error across a long mask", async () => {
    const snrs = [];
    for (let seed = 0; seed < 25; seed++) {
      const { curve } = sector([], {
        seed,
        observing: keplerObserving(29.4, 100, [1, 2, 3]),
        rotation: { periodDays: 5, amplitude: 5e-4 },
        redNoise: { ppm: 120, hours: 30 },
      });
      snrs.push((await score(curve, { period: 71.3, epoch: 2454980, duration: 16 })).candidates[0].snr);
    }
    expect(snrs.filter((snr) => snr > 7.1)).toEqual([]);
  });

  test.each([0.115, 0.5, 1, 12])(
    "is measured afresh where its duration is %f h, and should be 2.8",
    async (duration) => {
      const [candidate] = (await score(neptune.curve, { ...ephemeris, duration })).candidates;
      expect(candidate.verdict).toBe("planet-candidate");
      expect(candidate.durationHours / ephemeris.duration).toBeCloseTo(1, 1);
      expect(candidate.reasons.join()).toMatch(/given duration/);
    },
  );

  test("keeps a fitting duration where mistimed transits smear the fold", async () => {
    const { curve, truth } = sector([planet(9, 5)], { observing: keplerObserving(29.4, 100, [1, 2, 3]) });
    const given = ephemerisOf(truth[0]);
    const [candidate] = (await score(withTimingVariations(curve, (1.1 * given.duration) / 24, 90), given)).candidates;
    expect(failedTests(candidate)).not.toContain("duration");
  });

  test("says so where no transit falls in the data", async () => {
    const [candidate] = (await score(neptune.curve, { period: 400, epoch: 2458500, duration: 9 })).candidates;
    expect(candidate).toMatchObject({
      verdict: "inconclusive",
      snr: null,
      depthPpm: null,
      probabilities: null,
      transits: 0,
    });
    expect(candidate.reasons[0]).toContain("No transit falls in the data");
  });

  test("comes first, and the search adds the rest only when asked", async () => {
    const two = sector([planet(3.7123, 3), planet(5.9, 9)]);
    expect((await score(two.curve, ephemerisOf(two.truth[0]))).candidates).toHaveLength(1);
    const { candidates } = await score(two.curve, { ...ephemerisOf(two.truth[0]), search: true });
    expect(candidates.map(({ origin, periodDays }) => [origin, periodDays.toFixed(1)])).toEqual([
      ["given", "3.7"],
      ["search", "5.9"],
    ]);
  });
});

describe("the star", () => {
  test("comes from the options, then a table, then the header", async () => {
    const { target } = await score(neptune.curve, { ...ephemeris, radius: 2, stars: { radiusSun: 3, teffK: 4000 } });
    expect(target.star).toMatchObject({ radiusSun: 2, teffK: 4000, massSun: 1 });
  });

  test("when unknown, fails no test and gives no radius", async () => {
    const result = await score({ ...sector([planet(3.7, 19)]).curve, star: UNKNOWN_STAR });
    expect(result.candidates[0].radiusEarth).toBeNull();
    expect(failedTests(result.candidates[0])).toEqual([]);
    expect(testOf(result.candidates[0], "too-large").status).toBe("not-run");
    expect(result.warnings.join()).toContain("radius is not known");
  });
});

describe("odd input", () => {
  test.each([
    [{ period: -1 }, "period"],
    [{ period: 1, duration: 30 }, "does not fit"],
    [{ duration: 3 }, "Give a period"],
    [{ period: 3, epoch: 1e12 }, "far from the data"],
    [{ minPeriod: 5, maxPeriod: 2 }, "must be above"],
    [{ mask: "2458330:2458329" }, "earlier time"],
    [{ mask: ".:." }, "mask"],
    [{ minPeriod: 2e6 }, /min-?period/i],
    [{ perod: 3 }, "perod"],
  ])("%j is refused", async (options, message) => {
    await expect(score(neptune.curve, options)).rejects.toThrow(message);
  });

  test("a constant curve has no signal", async () => {
    const curve = { ...neptune.curve, flux: neptune.curve.flux.map(() => 1) };
    expect((await score(curve)).candidates).toEqual([]);
    expect((await score(curve, ephemeris)).candidates[0].verdict).toBe("inconclusive");
  });

  test("any small curve and ephemeris give a valid result with no NaN", async () => {
    const step = fc.oneof(
      { weight: 12, arbitrary: fc.constantFrom(0.002, 0.02) },
      fc.double({ min: 1e-5, max: 9, noNaN: true }),
    );
    const flux = fc.oneof(
      { weight: 8, arbitrary: fc.integer({ min: 999, max: 1001 }) },
      fc.integer({ min: 1, max: 3000 }),
    );
    const points = fc.array(fc.tuple(step, flux), { minLength: 20, maxLength: 400, size: "max" });
    const given = fc.record(
      {
        period: fc.double({ min: 0.05, max: 500, noNaN: true }),
        epoch: fc.integer({ min: 2458000, max: 2459000 }),
        duration: fc.constantFrom(0.01, 0.3, 1.1),
      },
      { requiredKeys: ["period"] },
    );
    await fc.assert(
      fc.asyncProperty(points, fc.option(given, { freq: 3 }), async (rows, options) => {
        let now = 2458500;
        const time = rows.map(([days]) => {
          now += days;
          return now;
        });
        const result = await score(lightCurveFromArrays({ time, flux: rows.map(([, value]) => value) }), {
          ...options,
          minPeriod: 2,
          arrays: true,
          threads: 1,
        });
        expect(JSON.stringify(resultSchema.parse(result))).not.toMatch(/NaN|Infinity/);
      }),
      { seed: 1, numRuns: Number(process.env.EXOVET_RUNS ?? 60) },
    );
  });
});
