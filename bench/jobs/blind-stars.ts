// What a search with no ephemeris finds in real stars. Arguments narrow it to stars whose names contain them.
import { type Candidate, readLightCurve, score } from "exovet-fast";
import { type KnownSignal, knownStars } from "../support/stars.ts";
import { digits, printTable } from "../support/timing.ts";

const hasPeriodOf = (signal: KnownSignal, { periodDays }: Candidate): boolean =>
  Math.abs(periodDays / signal.periodDays - 1) < 0.005;

function describe({ periodDays, epochBjd, snr, verdict, tests }: Candidate): string {
  const failed = tests.filter(({ status }) => status === "fail").map(({ name }) => name);
  const when = periodDays ? `${digits(periodDays, 6)} d` : `single at ${epochBjd.toFixed(2)}`;
  return `${when}, SNR ${digits(snr ?? 0)}, ${[verdict, ...failed].join(" ")}`;
}

export default async function (names: string[]): Promise<void> {
  const totals = { clear: 0, found: 0, kept: 0, quiet: 0, quietWithCandidate: 0 };
  for (const star of await knownStars()) {
    if (names.length > 0 && !names.some((name) => star.name.includes(name))) continue;
    const { candidates, timingsMs } = await score(await readLightCurve(star.folder), { threads: 1 });
    console.log(`${star.name} (${digits(timingsMs.total)} ms)`);
    for (const candidate of candidates) {
      const match = star.signals.find((signal) => hasPeriodOf(signal, candidate));
      console.log(`  ${match ? `${match.name} (${match.truth})` : "unlisted"}: ${describe(candidate)}`);
    }
    for (const signal of star.signals) {
      const match = candidates.find((candidate) => hasPeriodOf(signal, candidate));
      if (!match)
        console.log(`  MISSED ${signal.name} (${signal.truth}, ${signal.periodDays} d, SNR ${signal.snrHere})`);
      if (!signal.isClearPlanet) continue;
      totals.clear++;
      totals.found += Number(match !== undefined);
      totals.kept += Number(match?.verdict === "planet-candidate");
    }
    if (star.signals.length > 0) continue;
    totals.quiet++;
    totals.quietWithCandidate += Number(candidates.some(({ verdict }) => verdict === "planet-candidate"));
  }
  printTable([
    { measure: "clear planets found at their own period", result: `${totals.found} of ${totals.clear}` },
    { measure: "and called planet candidates", result: `${totals.kept} of ${totals.clear}` },
    {
      measure: "stars with no known signal that yield a candidate",
      result: `${totals.quietWithCandidate} of ${totals.quiet}`,
    },
  ]);
}
