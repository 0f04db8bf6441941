import { readLightCurve, score, vet } from "exovet-fast";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyse } from "../../src/pipeline/analyse.ts";
import { measureActivity } from "../../src/signal/rotation.ts";
import { planetOf } from "../../src/signal/simulate/population.ts";
import { straightened } from "../../src/signal/transit-times.ts";
import { detrending } from "../../src/vetting/system/detrending.ts";
import { hasRealData, realData } from "../support/real-data.ts";
import { withTimingVariations } from "../support/timing.ts";
import { KEPLER_YEAR, SUN, starWith, testNamed } from "./support.ts";

const first = async (curve, options) => (await vet(curve, options)).candidates[0];

describe("transit times", () => {
  const { curve, given, truth } = starWith([planetOf(SUN, 11, 6, 0.3)], { observing: KEPLER_YEAR });

  test("steady transits scatter as their errors say, and odd equals even", async () => {
    const { timing, oddEven } = await first(curve, given);
    expect(timing).toMatchObject({ isSignificant: false, isFolded: false, cycle: null });
    const pulls = timing.transits.map(({ delayMinutes, errorMinutes }) => (delayMinutes / errorMinutes) ** 2);
    expect(Math.abs(Math.log(pulls.reduce((a, b) => a + b) / pulls.length))).toBeLessThan(0.7);
    expect(timing.rmsIntervalMinutes.low).toBeLessThan(timing.rmsMinutes);
    expect(oddEven.depthDifferencePpm.low * oddEven.depthDifferencePpm.high).toBeLessThan(0);
  });

  test("large variations are measured, and folding on them restores the transit", async () => {
    const varied = withTimingVariations(curve, 0.12, 110);
    const [smeared, found] = [(await score(varied, given)).candidates[0], await first(varied, given)];
    expect(smeared.depthPpm).toBeLessThan(0.8 * truth[0].depthPpm);
    expect(found).toMatchObject({ verdict: "planet-candidate", timing: { isSignificant: true, isFolded: true } });
    expect(found.depthPpm / truth[0].depthPpm).toBeCloseTo(1, 1);
    expect(found.durationHours / given.duration).toBeCloseTo(1, 1);
    expect(found.timing.cycle.periodDays / 110).toBeCloseTo(1, 1);
    expect(Math.abs(found.timing.cycle.amplitudeMinutes / (0.12 * 1440) - 1)).toBeLessThan(0.1);
  });

  test("a deeper planet's transits nearby are not taken for this one's", async () => {
    const pair = starWith([planetOf(SUN, 30, 3.5, 0.3), planetOf(SUN, 7.1, 8, 0.3)], { observing: KEPLER_YEAR });
    expect((await first(pair.curve, pair.given)).timing.rmsMinutes).toBeLessThan(30);
  });

  test("a straightened clock never runs backward", () => {
    const time = Float64Array.from({ length: 900 }, (_, at) => at / 10);
    const delays = fc.array(fc.double({ min: -1.49, max: 1.49, noNaN: true }), { minLength: 1, maxLength: 8 });
    const property = fc.property(delays, (all) => {
      const times = all.map((delayDays, orbit) => ({ orbit, delayDays }));
      const clock = straightened(time, { periodDays: 10, epoch: 5, durationDays: 2 }, times);
      return clock.every((when, at) => at === 0 || when > clock[at - 1]);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("the star", () => {
  const rotationOf = (scenario) => {
    const { time, flux } = starWith([], { observing: KEPLER_YEAR, ...scenario }).curve;
    return measureActivity({ time, flux, weight: flux.map(() => 1) }).rotationDays;
  };

  test.each([0.45, 6, 27])("a rotation of %d d is found", (periodDays) => {
    expect(rotationOf({ rotation: { periodDays, amplitude: 0.003 } }) / periodDays).toBeCloseTo(1, 1);
  });

  test.each([1, 10, 60])("noise that lasts %d h is no rotation", (hours) => {
    expect(rotationOf({ redNoise: { ppm: 30, hours } })).toBeNull();
  });

  test("a planet in step with the rotation stays a candidate, in doubt", async () => {
    const { curve, given } = starWith([planetOf(SUN, 5, 4, 0.3)], {
      observing: KEPLER_YEAR,
      pulsations: [{ periodDays: 10, amplitude: 0.002 }],
    });
    const found = await first(curve, given);
    expect(found.verdict).toBe("planet-candidate");
    expect(found.reasons.join(" ")).toMatch(/period is half the star's rotation/);
  });

  test("a dip must be in SAP flux too, at the depth that the crowding leaves", async () => {
    const { curve, given } = starWith([planetOf(SUN, 4.1, 4, 0.3)]);
    const sources = curve.sources.map((source) => ({ ...source, targetFluxShare: 0.5 }));
    const statusWith = async (uncorrectedFlux) =>
      testNamed(await first({ ...curve, sources, uncorrectedFlux }, given), "sap-pdcsap");
    expect((await statusWith(curve.flux.map((own) => own + 1))).value).toBeLessThan(0.5);
    expect((await statusWith(starWith([]).curve.flux.map((own) => own + 1))).status).toBe("fail");
  });

  test("a dip that is not in the flux before detrending is doubted", async () => {
    const { curve, given } = starWith([planetOf(SUN, 4.1, 4, 0.3)]);
    const [signal] = (await analyse(curve, given)).signals;
    expect(detrending.run({ ...signal, lightCurve: curve }).value).toBeLessThan(1);
    expect(detrending.run({ ...signal, lightCurve: starWith([]).curve }).isDoubtful).toBe(true);
  });

  test.each([
    [10.6, /both cannot be planets/],
    [17.3, /is stable/],
  ])("orbits of 10 and %d d", async (periodDays, message) => {
    const { curve, truth } = starWith(
      [planetOf(SUN, 10, 5, 0.3), { ...planetOf(SUN, periodDays, 4, 0.3), firstTransitDays: 7 }],
      { observing: KEPLER_YEAR },
    );
    const candidates = truth.map((own, at) => ({ ...own, epoch: own.epochBjd, name: `${at}`, star: {} }));
    expect(testNamed(await first(curve, { candidates }), "stability").message).toMatch(message);
  });
});

describe.skipIf(!hasRealData)("real stars (needs EXOVET_DATA)", () => {
  const vetReal = async (folder, options) => vet(await readLightCurve(realData("curves", folder)), options);

  test.each([
    ["Kepler-18 c", "KIC8644288", { period: 7.641567589, epoch: 2454968.407564, duration: 3.41 }, true],
    ["Kepler-18 d", "KIC8644288", { period: 14.85890852, epoch: 2454961.154869, duration: 3.53 }, true],
    ["Kepler-227 b", "KIC10797460", { period: 9.48803557, epoch: 2455003.53875, duration: 2.96 }, false],
  ])("timing of %s", async (_, star, given, varies) => {
    expect((await vetReal(`kepler/${star}`, given)).candidates[0].timing.isSignificant).toBe(varies);
  });

  test("TOI-216's transits are found blind and kept", async () => {
    const { candidates } = await vetReal("tess/TIC55652896");
    for (const time of [2458331.28, 2458342.43]) {
      const isAt = ({ epochBjd, periodDays }) =>
        [0, periodDays ?? 0].some((days) => Math.abs(epochBjd + days - time) < 0.03);
      expect(candidates.find(isAt).verdict).toBe("planet-candidate");
    }
  });

  test("KIC 2721129's rotation", async () => {
    const { activity } = await vetReal("kepler/KIC2721129", { minPeriod: 20, maxPeriod: 21 });
    expect(activity.rotationPeriodDays / 7.679).toBeCloseTo(1, 1);
  });
});
