import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../../src/base/random.ts";
import { parseLightCurve, score } from "../../src/index.ts";
import { cli } from "../support/cli.ts";

const signal = { period: 2.6183, epoch: 1401.1234, duration: 2.5 };
const random = new Random(3);
const rows = Array.from({ length: 2600 }, (_, row) => {
  const time = 1400 + row / 144;
  const hours = 24 * Math.abs(((time - signal.epoch + 1.5 * signal.period) % signal.period) - 0.5 * signal.period);
  const dip = 0.003 * Math.min(1, Math.max(0, (signal.duration / 2 - hours) / 0.25));
  return [time, random.normal(1 + 0.002 * Math.sin(time) - dip, 4e-4)];
});
const csvOf = (piece) => ["btjd,flux", ...piece].join("\n");

async function firstCandidate(pieces, options) {
  const files = pieces.map((piece, at) => ({ name: `piece ${at}`, bytes: Buffer.from(csvOf(piece)) }));
  return (await score(await parseLightCurve(files), options)).candidates[0];
}

test.each([
  ["given", true],
  ["searched", false],
])("a %s signal's result does not depend on how its data are written down", async (_, isGiven) => {
  const clean = await firstCandidate([rows], isGiven ? signal : {});
  expect(clean.verdict).toBe("planet-candidate");
  const changes = fc.record({
    scale: fc.double({ min: 1e-3, max: 1e9, noNaN: true }),
    days: fc.integer({ min: 0, max: 2000 }),
    cuts: fc.uniqueArray(fc.integer({ min: 1, max: 25 }), { maxLength: 3 }),
    transit: fc.integer({ min: -3, max: 6 }),
    seed: fc.integer(),
  });
  const property = fc.asyncProperty(changes, async ({ scale, days, cuts, transit, seed }) => {
    const changed = rows.map(([time, flux]) => [time + days, flux * scale]);
    const edges = [0, ...cuts.map((cut) => 100 * cut).sort((a, b) => a - b), rows.length];
    const pieces = edges.slice(1).map((end, at) => new Random(seed).shuffle(changed.slice(edges[at], end)));
    const epoch = Number((signal.epoch + days + transit * signal.period).toFixed(4));
    const found = await firstCandidate(pieces, isGiven ? { ...signal, epoch } : {});
    expect(found.verdict).toBe(clean.verdict);
    expect(found.periodDays / clean.periodDays).toBeCloseTo(1, 4);
    for (const field of ["depthPpm", "durationHours", "snr"]) expect(found[field] / clean[field]).toBeCloseTo(1, 2);
    expect(found.probabilities.planet).toBeCloseTo(clean.probabilities.planet, 1);
    const orbits = (found.epochBjd - days - clean.epochBjd) / clean.periodDays;
    expect(orbits).toBeCloseTo(Math.round(orbits), 3);
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test("standard input is a file like any other, and a hostile name in it stays text", async () => {
  const input = `# object: \u001b]0;owned\u0007\u001b[2J\n${csvOf(rows)}`;
  const { code, stdout, stderr } = await cli(["score", "-"], { input });
  expect([code, stdout.includes("2.61"), stdout.includes("]0")]).toEqual([0, true, true]);
  expect(stdout + stderr).not.toContain("\u001b");
});
