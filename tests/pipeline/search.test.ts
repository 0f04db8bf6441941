import { describe, expect, test } from "vitest";
import { score } from "../../src/index.ts";
import { binaryOf, keplerObserving, tessObserving } from "../../src/signal/simulate/population.ts";
import { fitTransit, transitWithDepth } from "../../src/signal/transit.ts";
import { changed, failedTests, planet, SUN, sector } from "../support/scenes.ts";

const search = async (curve, options = {}) => (await score(curve, { threads: 1, ...options })).candidates;
const periodsOf = (candidates) => candidates.map(({ periodDays }) => periodDays && Number(periodDays.toFixed(2)));

describe("a search", () => {
  test("reports each planet of a system once, strongest first", async () => {
    const { curve } = sector([planet(1.31, 2.2), planet(4.57, 6), planet(9.02, 4, { firstTransitDays: 2.2 })]);
    expect(periodsOf(await search(curve))).toEqual([4.57, 9.02, 1.31]);
  });

  test("finds nothing in a star that only rotates and flares", async () => {
    const activity = { rotation: { periodDays: 5, amplitude: 0.01 }, flares: { perDay: 1, leastAmplitude: 0.003 } };
    expect(await search(sector([], activity).curve)).toEqual([]);
  });

  test("makes no planet of a hot Jupiter's occultation or a binary's secondary eclipse", async () => {
    expect(periodsOf(await search(sector([planet(0.83, 16)], { observing: tessObserving(10, 40) }).curve))).toEqual([
      0.83,
    ]);
    const eccentric = await search(sector([{ ...binaryOf(SUN, 6.1, 0.5, 0.2), secondaryPhase: 0.37 }]).curve);
    expect(eccentric).toMatchObject([{ verdict: "false-positive" }]);
  });

  test.each([0.21, 0.7, 1.6])("finds a planet on a flaring star that turns in %d d", async (periodDays) => {
    const activity = { rotation: { periodDays, amplitude: 0.03 }, flares: { perDay: 1, leastAmplitude: 0.005 } };
    const { curve } = sector([planet(3.83, 4, { snr: 25 })], { ...activity, observing: tessObserving(2, 250) });
    const [candidate] = await search(curve);
    expect(periodsOf([candidate])).toEqual([3.83]);
    expect(failedTests(candidate)).toEqual([]);
  });

  test("does not take a short-period planet for the star's own variation", async () => {
    const { curve } = sector([planet(0.47, 2, { snr: 45, speed: 0.9 })], {
      rotation: { periodDays: 3.1, amplitude: 4e-4 },
    });
    expect(periodsOf(await search(curve))).toEqual([0.47]);
  });

  test("keeps to the range of periods and leaves out masked times", async () => {
    const { curve } = sector([planet(1.31, 3), planet(4.57, 3)]);
    expect(periodsOf(await search(curve, { maxPeriod: 2 }))[0]).toBe(1.31);
    const lone = sector([planet(60, 6, { firstTransitDays: 5 })]).curve;
    expect(await search(lone, { mask: "2458329.5:2458330.5" })).toEqual([]);
  });

  test("refuses times that span millennia before it allocates a grid", async () => {
    const { curve } = sector();
    const inSeconds = { ...curve, time: curve.time.map((time) => (time - curve.time[0]) * 86400) };
    await expect(search(inSeconds)).rejects.toThrow("Are they in days?");
  });
});

describe("few transits", () => {
  test("a lone one has no period, but a range that holds the true one", async () => {
    const candidates = await search(sector([planet(90, 6, { firstTransitDays: 8 })]).curve);
    expect(candidates).toMatchObject([{ periodDays: null, probabilities: null, verdict: "planet-candidate" }]);
    const { shortest, longest } = candidates[0].periodRangeDays;
    expect(shortest).toBeGreaterThan(18);
    expect([shortest < 90, longest > 90]).toEqual([true, true]);
  });

  test("a period whose middle transit fell in the gap is an alias", async () => {
    const [candidate] = await search(sector([planet(8.4, 6, { firstTransitDays: 4.8 })]).curve);
    expect(periodsOf(candidate.periodAliases).sort()).toEqual([16.8, 8.4]);
  });

  test("two in sectors a year apart are paired, with the true period among the aliases", async () => {
    const { curve } = sector([planet(50.5, 6, { firstTransitDays: 9 })], {
      observing: tessObserving(30, 100, [1, 14]),
    });
    const candidates = await search(curve, { minPeriod: 5 });
    expect(candidates).toMatchObject([{ transits: 2 }]);
    expect(periodsOf(candidates[0].periodAliases)).toContain(50.5);
    expect(candidates[0].periodAliases.reduce((sum, { probability }) => sum + probability, 0)).toBeCloseTo(1);
  });

  test("two of unlike depths are not paired", async () => {
    const { curve } = sector([planet(90, 9, { firstTransitDays: 4 }), planet(70, 5, { firstTransitDays: 20 })]);
    expect(periodsOf(await search(curve))).toEqual([null, null]);
  });

  test("dropouts, low points and ramps make no long-period planet", async () => {
    const { curve } = sector([], { observing: keplerObserving(29.4244, 100, [1, 2]) });
    const dropAt = (start, days) => (days < start ? 0 : -1.2e-3 * Math.exp((start - days) / 0.2));
    const faulty = changed(
      curve,
      (days) => dropAt(20, days) + dropAt(111, days) + dropAt(45.5, days) + dropAt(138.5, days),
    );
    faulty.flux[3000] -= 0.004;
    const candidates = await search(faulty, { minPeriod: 5 });
    expect(candidates.filter(({ verdict }) => verdict === "planet-candidate")).toEqual([]);
  });

  test("a mistimed transit stays with its planet", async () => {
    const times = [10, 40, 70, 100.6, 130, 160].map((firstTransitDays) =>
      planet(900, 6, { firstTransitDays, speed: 3.1 }),
    );
    const { curve } = sector(times, { observing: keplerObserving(29.4244, 100, [1, 2]) });
    expect(periodsOf(await search(curve, { minPeriod: 5 }))).toEqual([30]);
  });
});

test.each([
  [5, 2.6],
  [2.6, 5],
])("two planets in step at 2:1, of %f and %f Earths, are both kept", async (outer, inner) => {
  const { curve } = sector([
    planet(10.005, outer, { firstTransitDays: 1 }),
    planet(5, inner, { firstTransitDays: 2.2 }),
  ]);
  const { candidates } = await score(curve);
  expect(candidates.map(({ periodDays, verdict }) => `${Math.round(periodDays)} ${verdict}`).sort()).toEqual([
    "10 planet-candidate",
    "5 planet-candidate",
  ]);
});

test("a period that needs a transit which is not there is doubted", async () => {
  const { curve } = sector([planet(14, 5, { firstTransitDays: 3 }), planet(95, 5, { firstTransitDays: 10 })]);
  expect((await score(curve)).candidates[0].reasons.join()).toMatch(/transit due at .* is missing/);
});

test.each([5, 12])("one night's transit of %d Earths is found, and keeps its depth", async (radius) => {
  const observing = {
    mission: "TESS",
    cadenceMinutes: 2,
    fileStartDays: [0],
    fileDays: 0.33,
    gapDays: 0,
    noisePpm: 250,
  };
  const { curve, truth } = sector([planet(3.7, radius, { firstTransitDays: 0.16 })], { observing });
  const [found] = (await score(curve)).candidates;
  expect(found.verdict).toBe("planet-candidate");
  expect(found.depthPpm / truth[0].depthPpm).toBeCloseTo(1, 0.5);
});

test("a dip that is not there keeps a duration, however often it is fitted", () => {
  const { time, flux } = sector([], { observing: tessObserving(30, 100) }).curve;
  const curve = { time, flux: flux.map((value) => value - 1), weight: flux.map(() => 5e7) };
  for (let start = 0; start < 20; start++) {
    const ephemeris = { periodDays: 3.3, epoch: time[7 * start], durationDays: 0.002 };
    let transit = transitWithDepth(ephemeris, 1e-4, { u1: 0.4, u2: 0.3 });
    for (let round = 0; round < 30; round++) transit = fitTransit(curve, transit);
    expect(transit.durationDays).toBeGreaterThan(1e-4);
  }
});
