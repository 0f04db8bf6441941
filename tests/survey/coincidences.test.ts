import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../../src/base/random.ts";
import { flagPileUps } from "../../src/survey/pile-ups.ts";
import { flagSharedEphemerides } from "../../src/survey/shared-ephemerides.ts";

const SECTOR_DAYS = 27;

function signal(star, periodDays, epochBjd, place = {}) {
  const transits = periodDays ? Math.ceil((SECTOR_DAYS - epochBjd) / periodDays) : 1;
  const unflagged = { sharedWith: null, pileUp: null, raDeg: null, decDeg: null };
  return { star, periodDays, epochBjd, transits, durationHours: 3, spanDays: SECTOR_DAYS, ...unflagged, ...place };
}

/** Unrelated stars, spread over a camera's field. */
function sector(random, count) {
  return Array.from({ length: count }, (_, at) => {
    const period = at % 10 === 0 ? null : random.logUniform(0.5, 13);
    const place = { raDeg: random.uniform(0, 24), decDeg: random.uniform(-12, 12) };
    return signal(`star ${at}`, period, random.uniform(0, period ?? SECTOR_DAYS), place);
  });
}

const seeds = (check) =>
  fc.assert(
    fc.property(fc.nat(), (seed) => check(new Random(seed))),
    { seed: 1, numRuns: 10 },
  );

test("neighbours that share an ephemeris are flagged, and few unrelated stars are", () => {
  seeds((random) => {
    const [here, beside] = [359.99, 0.01].map((raDeg) => ({ raDeg, decDeg: 40 }));
    const related = [
      signal("binary", 2.5, 1, here),
      signal("its ghost", 2.501, 3.51, beside),
      signal("at half the period", 1.2502, 1.01, beside),
      signal("lone", null, 9, here),
      signal("lone ghost", null, 9.02, beside),
    ];
    const others = [signal("out of phase", 2.5, 1.6, beside), ...sector(random, 3000)];
    flagSharedEphemerides([...others, ...related]);
    expect(related.filter(({ sharedWith }) => !sharedWith)).toEqual([]);
    expect(others[0].sharedWith).toBeNull();
    expect(others.filter(({ sharedWith }) => sharedWith).length).toBeLessThan(0.02 * others.length);
  });
});

test("stars of unknown place are flagged by a close match, and one star never against itself", () => {
  const signals = [signal("a", 3, 1), signal("b", 3.0002, 1.001), signal("c", 4, 2), signal("c", 4, 2)];
  flagSharedEphemerides(signals);
  expect(signals.map(({ sharedWith }) => sharedWith)).toEqual(["b", "a", null, null]);
});

test("pile-ups at a period and at a time stand out of a sector, which has none of its own", () => {
  seeds((random) => {
    const field = sector(random, 3000);
    expect(flagPileUps(field)).toEqual([]);
    const atPeriod = Array.from({ length: 50 }, (_, at) =>
      signal(`p${at}`, random.normal(2.5, 0.003), random.uniform(0, 2)),
    );
    const atTime = Array.from({ length: 50 }, (_, at) => signal(`t${at}`, null, random.normal(13.2, 0.02)));
    const found = flagPileUps([...field, ...atPeriod, ...atTime]);
    expect(found).toHaveLength(2);
    expect(found).toContainEqual(expect.objectContaining({ periodDays: expect.closeTo(2.5, 1) }));
    expect(found).toContainEqual(expect.objectContaining({ timeBjd: expect.closeTo(13.2, 1) }));
    expect(atPeriod.filter(({ pileUp }) => pileUp === "period").length).toBeGreaterThan(45);
    expect(atTime.filter(({ pileUp }) => pileUp === "time").length).toBeGreaterThan(45);
  });
});
