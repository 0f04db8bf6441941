import { describe, expect, test } from "vitest";
import { score } from "../../src/index.ts";
import { binaryOf, dwarfOf, keplerObserving, tessObserving } from "../../src/signal/simulate/population.ts";
import { judge } from "../../src/vetting/verdict.ts";
import { changed, ephemerisOf, failedTests, planet, SUN, scoreAtTruth, sector, testOf } from "../support/scenes.ts";

const quiet = sector().curve;
const start = quiet.time[0];
const jupiter = sector([planet(3.1, 11)]);
const dip = jupiter.curve.flux.map((flux, point) => flux - quiet.flux[point]);
const noise = (seed) => sector([], { seed }).curve.flux.map((flux) => flux - 1);
const at = (curve, period, days, duration) =>
  score(curve, { period, epoch: start + days, duration }).then(({ candidates }) => candidates[0]);

describe("planets fail no test", () => {
  test.each([
    ["an ordinary one", () => jupiter],
    [
      "a hot one with an occultation and a phase curve",
      () => sector([planet(0.7, 17)], { observing: tessObserving(2, 30) }),
    ],
    ["one whose noise happens to dip at another phase", () => sector([planet(4.1, 3)])],
    ["a grazing one", () => sector([planet(3.1, 12, { impact: 0.98 })])],
    [
      "one on a pulsating star",
      () => sector([planet(3.1, 4)], { pulsations: [{ periodDays: 0.13, amplitude: 0.004 }] }),
    ],
    ["one beside a far deeper sibling", () => sector([planet(6.3, 4), planet(10.1, 12)])],
  ])("%s", async (_, simulation) => {
    const candidate = await scoreAtTruth(simulation());
    expect(failedTests(candidate)).toEqual([]);
    expect(testOf(candidate, "odd-even").status).toBe("pass");
  });

  test.each([0.02, 0.14])("one of three transits, with an unknown sibling's %f d from it", async (apartDays) => {
    const sibling = planet(30, 4, { firstTransitDays: 11 + apartDays, speed: 1.5 });
    expect(failedTests(await scoreAtTruth(sector([planet(9, 3.5, { firstTransitDays: 2 }), sibling])))).toEqual([]);
  });

  test("weak ones seen three times, whose noise a glitch may fit a little better", async () => {
    const observing = keplerObserving(29.4, 100, [1, 2, 3, 4]);
    const failures = [];
    for (let seed = 1; seed <= 40; seed++) {
      const weak = sector([planet(120, 3, { snr: 10, firstTransitDays: 30 })], { seed, observing });
      failures.push(...failedTests(await scoreAtTruth(weak)));
    }
    expect(failures).toEqual([]);
  });

  test.each([2, 3])("one given at %d times its period is scored at its own, and says so", async (multiple) => {
    const candidate = await scoreAtTruth(jupiter, { period: 3.1 * multiple });
    expect(candidate).toMatchObject({ verdict: "planet-candidate", periodDays: expect.closeTo(3.1, 2) });
    expect(candidate.reasons.join()).toContain(`divided by ${multiple}`);
  });

  test("one whose unlisted sibling, near 2:1, looks like a secondary eclipse", async () => {
    const { curve, truth } = sector([
      planet(10.03, 4, { firstTransitDays: 1 }),
      planet(5, 4, { firstTransitDays: 2.2 }),
    ]);
    const { candidates, warnings } = await score(curve, ephemerisOf(truth[0]));
    expect(candidates.map(({ verdict }) => verdict)).toEqual(["planet-candidate"]);
    expect(warnings).toEqual([expect.stringMatching(/period of (5|4\.99).*--search/)]);
  });
});

describe("each test catches its own impostor", () => {
  test("odd-even, and it names the binary's true period", async () => {
    const candidate = await scoreAtTruth(sector([{ ...binaryOf(SUN, 4, 0.93, 0.3), lightShare: 0.02 }]), { period: 2 });
    expect(candidate.verdict).toBe("false-positive");
    expect(testOf(candidate, "odd-even").message).toMatch(/found at half its period of (4|3\.99)/);
  });

  const blend = (more) => sector([{ ...binaryOf(SUN, 3, 1, 0.3), lightShare: 0.02, ellipsoidal: 0, ...more }]);
  const shifted = () => ({
    ...jupiter.curve,
    centroid: { column: noise(2).map((value, point) => value + 2 * dip[point]), row: noise(3) },
  });
  const sawtooth = (days) => -2e-3 * Math.exp(-(days % 3) / 0.12);
  const cases = {
    "odd-even-timing": () => scoreAtTruth(blend({ secondaryPhase: 0.508 }), { period: 1.5 }),
    secondary: () => scoreAtTruth(sector([{ ...binaryOf(SUN, 7, 0.6, 0.2), lightShare: 0.03, secondaryPhase: 0.3 }])),
    "v-shape": () => scoreAtTruth(sector([{ ...binaryOf(SUN, 5, 0.8, 1), lightRatio: 0 }])),
    "too-large": () => scoreAtTruth(sector([planet(5, 30)])),
    duration: () => scoreAtTruth(sector([planet(5, 6, { speed: 0.9 })]), { radius: 0.12, mass: 0.1 }),
    "sine-like": () =>
      score(
        changed(quiet, (days) => -4e-4 * Math.cos(2 * Math.PI * days)),
        { period: 1, epoch: start, duration: 6, detrendDays: 10 },
      ).then(({ candidates }) => candidates[0]),
    uniqueness: () =>
      score(
        changed(quiet, (days) => -4e-4 * Math.cos(10 * Math.PI * days)),
        { period: 1, epoch: start, duration: 2, detrendDays: 10 },
      ).then(({ candidates }) => candidates[0]),
    "one-transit": () => at(sector([planet(90, 9, { firstTransitDays: 4 })]).curve, 5.1, 4, 8),
    "gap-edges": () => scoreAtTruth(sector([planet(90, 9, { firstTransitDays: 12.45 })])),
    asymmetry: () => at(changed(quiet, sawtooth), 3, 0.08, 4),
    glitch: () =>
      at(
        changed(quiet, (days) => (days > 5 ? -3e-3 * Math.exp((5 - days) / 0.15) : 0)),
        50,
        5.1,
        5,
      ),
    coverage: () =>
      scoreAtTruth(sector([planet(90, 12, { firstTransitDays: 4 })]), { mask: `${start + 3.91}:${start + 4.1}` }),
    centroid: () => scoreAtTruth({ ...jupiter, curve: shifted() }),
    background: () =>
      scoreAtTruth({
        ...jupiter,
        curve: { ...jupiter.curve, background: noise(2).map((value, point) => value - dip[point]) },
      }),
  };
  test.each(Object.entries(cases))("%s", async (name, run) => {
    const candidate = await run();
    expect(failedTests(candidate)).toContain(name);
    expect(candidate.verdict).not.toBe("planet-candidate");
    expect(candidate.reasons).toContain(testOf(candidate, name).message);
  });

  test("glitch, which asks more of a weak pair that the search picked than of one that was given", async () => {
    const observing = keplerObserving(29.4, 100, [1, 2, 3, 4]);
    const pair = sector([planet(200, 3, { snr: 7.8, firstTransitDays: 60 })], { seed: 2, observing });
    const [found] = (await score(pair.curve)).candidates;
    expect([found.verdict, failedTests(found)]).toEqual(["inconclusive", ["glitch"]]);
    expect(failedTests(await scoreAtTruth(pair))).toEqual([]);
  });

  test("secondary, on a blended binary whose tides make the rest of the orbit wiggle", async () => {
    const close = sector([{ ...binaryOf(SUN, 0.7, 0.5, 1.1), ellipsoidal: 0.03, lightShare: 0.03 }]);
    expect(failedTests(await scoreAtTruth(close, { detrendDays: 4 }))).toContain("secondary");
    expect((await scoreAtTruth(close)).reasons.join()).toMatch(/varies in step with the orbit/);
  });

  test("same-period", async () => {
    const { curve, truth } = sector([{ ...binaryOf(dwarfOf(1), 5, 0.6, 0.2), lightShare: 0.03 }]);
    const { period, epoch, duration } = ephemerisOf(truth[0]);
    const candidates = [0, 2.5].map((days) => ({
      name: `${days}`,
      periodDays: period,
      epoch: epoch + days,
      durationHours: duration,
      star: {},
    }));
    const [primary, secondary] = (await score(curve, { candidates })).candidates;
    expect([failedTests(primary), failedTests(secondary)]).toEqual([
      ["secondary"],
      expect.arrayContaining(["same-period"]),
    ]);
  });

  test("but a small, significant centroid shift passes, and a missing column is not run", async () => {
    const centroid = { column: noise(2).map((value, point) => value + 0.3 * dip[point]), row: noise(3) };
    const candidate = await scoreAtTruth({ ...jupiter, curve: { ...jupiter.curve, centroid } });
    expect(testOf(candidate, "centroid")).toMatchObject({ status: "pass", value: expect.closeTo(0.27, 1) });
    expect(testOf(candidate, "background")).toMatchObject({ status: "not-run", value: null });
  });
});

describe("the verdict", () => {
  const passed = [{ name: "significance", status: "pass", value: 20, threshold: 7.1, message: "Significant." }];
  const network = (planet, unfamiliar = []) => ({
    probabilities: { planet, astrophysical: 1 - planet, falseAlarm: 0 },
    unfamiliar,
  });

  test("keeps a doubtful signal, and one that is unlike the network's training data", () => {
    expect(judge(passed, network(0.3))).toMatchObject({
      verdict: "planet-candidate",
      reasons: expect.arrayContaining([expect.stringContaining("doubtful")]),
    });
    expect(judge(passed, network(0.001, ["Odd."])).verdict).toBe("planet-candidate");
  });

  test("follows a sure network, and a failed test over any network", () => {
    expect(judge(passed, network(0.001)).verdict).toBe("false-positive");
    const failed = { name: "glitch", status: "fail", verdict: "false-alarm", message: "Glitch." };
    expect(judge([...passed, failed], network(0.99)).verdict).toBe("false-alarm");
  });
});
