import { vet } from "exovet-fast";
import fc from "fast-check";
import { expect, test } from "vitest";
import { vetResultSchema } from "../../src/base/vet-result.ts";
import { UNKNOWN_STAR } from "../../src/lightcurve/star.ts";
import { binaryOf, dwarfOf, planetOf, tessObserving } from "../../src/signal/simulate/population.ts";
import { sum } from "../../src/stats/descriptive.ts";
import { CONTRAST, SUN, starWith, ticTable } from "./support.ts";

const NEPTUNE = planetOf(SUN, 4.1, 3, 0.3);
const first = async ({ curve, given }, options = {}) => (await vet(curve, { ...given, ...options })).candidates[0];
const chanceOf = ({ fpp }, pattern) =>
  sum(fpp.scenarios.filter(({ name }) => pattern.test(name)).map(({ probability }) => probability));

test("a small planet is likely, and validated only with neighbours and a contrast curve", async () => {
  const star = starWith([NEPTUNE]);
  const bare = await first(star);
  expect(bare.fpp.value).toBeLessThan(0.01);
  expect(chanceOf(bare, /./)).toBeCloseTo(1, 9);
  expect(bare).toMatchObject({ standing: "likely-planet", tier: 2 });
  expect(bare.conclusion).toMatch(/^Likely planet.*contrast curve.*neighbours.*on the target/);

  const evidence = { neighbours: ticTable([100, 9]), contrast: CONTRAST };
  const full = await first(star, evidence);
  expect(full).toMatchObject({ standing: "validated", missing: [] });
  expect(full.fpp.value).toBeLessThan(bare.fpp.value / 2);
  expect(await first(star, { ...evidence, minSnr: 500 })).toMatchObject({ standing: "candidate", tier: 3 });
  expect((await first(star, { ...evidence, tierSnr: 20, tierProbability: 0.7 })).tier).toBe(1);
});

test.each([
  ["a giant", starWith([planetOf(SUN, 4.1, 12, 0.3)]), /brown dwarf/],
  ["two transits", starWith([planetOf(SUN, 15, 3.5, 0.3)]), /3 transits/],
  ["a weak signal", starWith([{ ...NEPTUNE, snr: 8.5 }]), /SNR of at least 10/],
])("%s cannot be validated", async (_, star, lack) => {
  const { standing, missing } = await first(star, { neighbours: ticTable([100, 9]), contrast: CONTRAST });
  expect(standing).not.toBe("validated");
  expect(missing.join()).toMatch(lack);
});

test("each kind of binary is named", async () => {
  const host = dwarfOf(0.7);
  const own = await first(starWith([binaryOf(SUN, 4.1, 0.3, 0.2)]));
  expect(chanceOf(own, /^eclipsing-binary$/)).toBeGreaterThan(0.5);
  const twins = starWith([{ ...binaryOf(host, 3, 1, 0.4), host, lightShare: 0.02 }]);
  const halved = await first(twins, { period: 1.5 });
  expect(chanceOf(halved, /(background|hierarchical)-binary-2p/)).toBeGreaterThan(0.9);
  expect(halved.score).toBeLessThan(0.1);
});

test("an eclipse too deep for two dwarfs is still no planet", async () => {
  const { curve, given } = starWith([
    { kind: "binary", periodDays: 4.1, firstTransitDays: 1, radiusRatio: 0.9, impact: 0.05 },
  ]);
  expect((await first({ curve: { ...curve, star: UNKNOWN_STAR }, given })).fpp.value).toBeGreaterThan(0.9);
});

test("a deep, sharp, grazing transit converges, and its seed repeats it", async () => {
  const star = starWith([planetOf(SUN, 4.1, 13, 0.93)], { observing: tessObserving(10, 15) });
  const fpps = [];
  for (const seed of [1, 2, 3, 1]) fpps.push((await first(star, { seed })).fpp);
  expect(fpps[3]).toEqual(fpps[0]);
  expect(fpps[1].value).not.toBe(fpps[0].value);
  for (const { value, error } of fpps) {
    expect(Math.abs(value / fpps[0].value - 1)).toBeLessThan(0.2);
    expect(Math.abs(value - fpps[0].value)).toBeLessThan(6 * error);
  }
});

test("a transit on a sunken baseline does not turn a planet into a binary", async () => {
  const { curve, given } = starWith([NEPTUNE]);
  const flux = curve.flux.map((own, at) => own - 0.003 * Math.exp(-(((curve.time[at] - given.epoch) / 0.12) ** 2)));
  expect((await first({ curve: { ...curve, flux }, given })).fpp.value).toBeLessThan(0.05);
});

test("missing or odd stellar values give stated assumptions and a valid result", async () => {
  const { curve, given } = starWith([NEPTUNE]);
  const unknown = await first({ curve: { ...curve, star: UNKNOWN_STAR }, given });
  expect(unknown.fpp.assumptions.join(" ")).toMatch(/radius is not known.*magnitude is not known.*place is not known/);
  expect(unknown.missing.join()).toMatch(/measured radius/);

  const some = (...values) => fc.constantFrom(undefined, ...values);
  const stars = fc.record({
    teff: some(600, 3000, 40_000),
    radius: some(0.01, 0.3, 200),
    mass: some(0.01, 50),
    logg: some(0, 9),
  });
  const property = fc.asyncProperty(stars, async (star) => {
    const result = vetResultSchema.parse(await vet(curve, { ...given, ...star }));
    expect(result.candidates[0].fpp.value).toBeGreaterThan(0);
  });
  await fc.assert(property, { seed: 2, numRuns: 12 });
});

test("a single transit has an FPP, and a flat curve has none", async () => {
  const single = await first({ curve: starWith([planetOf(SUN, 45, 5, 0.3)]).curve });
  expect(single.periodDays).toBeNull();
  expect(single.fpp.assumptions.join()).toMatch(/single transit/);
  expect(single.missing).toContain("a unique period");
  const flat = await first({ curve: starWith([]).curve, given: starWith([NEPTUNE]).given });
  expect(flat).toMatchObject({ fpp: null, standing: "inconclusive", score: 0, tier: null });
});
