import type { Known } from "../base/known.ts";
import type { Candidate, ScoreResult } from "../base/result.ts";
import { isJulianDate, timeSystemNamed } from "../lightcurve/time-system.ts";
import { HOURS_PER_DAY, wrapped } from "../signal/curve.ts";
import { clamp } from "../stats/descriptive.ts";
import { type KnownSignal, type KnownTable, REAL_VERDICTS, readKnownTables, starNameOf } from "./known-tables.ts";

/** Two planets of one star never have periods this close, so such a match needs no agreement in phase. */
const SAME_PERIOD_SHARE = { least: 0.002, most: 0.02 };
/** About how wrong a catalogue's period is, as a share: it makes the predicted transits slip over the years. */
const STALENESS = 5e-5;
const HIGHEST_HARMONIC = 8;

const NEW: Known = { status: "new", name: null, disposition: null, periodRatio: null, source: null };

/** A known signal that the result lacks, or holds only as noise or a doubt. */
export interface MissedSignal extends Pick<KnownSignal, "name" | "disposition" | "source" | "periodDays"> {
  verdict: Candidate["verdict"] | null;
}

/** Marks one star's result and, after a search, warns of the known signals that it missed. */
export async function compareWithKnown(result: ScoreResult, paths: string[], wasSearched: boolean): Promise<void> {
  const missed = markKnown(result, await readKnownTables(paths));
  if (wasSearched) result.warnings.push(...missed.map(({ name }) => `The known signal ${name} was not recovered.`));
}

/** Gives each candidate its `known`, from the first table that lists it. In doubt a signal is new. */
export function markKnown(result: ScoreResult, tables: readonly KnownTable[]): MissedSignal[] {
  const { id, spanDays, timeSystem } = result.target;
  const offsetDays = timeSystemNamed(timeSystem)?.offsetDays ?? 0;
  const listed = tables
    .flatMap((table) => table.of(starNameOf(id, result.provenance.files[0]?.name)))
    .map((signal) =>
      signal.epoch && !isJulianDate(signal.epoch) ? { ...signal, epoch: signal.epoch + offsetDays } : signal,
    );

  for (const candidate of result.candidates) {
    // What was noise last night and is a planet candidate tonight is news.
    const matches = listed
      .filter(({ isDoubtful }) => !(isDoubtful && candidate.verdict === "planet-candidate"))
      .map((signal) => ({ ...signal, ratio: periodRatio(candidate, signal, spanDays) }));
    const match = matches.find(({ ratio }) => ratio === 1) ?? matches.find(({ ratio }) => ratio !== null);
    candidate.known = match
      ? {
          status: match.ratio === 1 ? "known" : "harmonic",
          name: match.name,
          disposition: match.disposition,
          periodRatio: match.ratio === 1 ? null : match.ratio,
          source: match.source,
        }
      : NEW;
  }
  return listed.flatMap((signal) => {
    const verdicts = result.candidates
      .filter((found) => periodRatio(found, signal, spanDays))
      .map(({ verdict }) => verdict);
    if (signal.isDoubtful || verdicts.some((verdict) => REAL_VERDICTS.includes(verdict))) return [];
    const { name, disposition, source, periodDays } = signal;
    return { name, disposition, source, periodDays, verdict: verdicts[0] ?? null };
  });
}

/** The found period over the known one, exactly 1 for the same period; null where they are different signals. */
function periodRatio(found: Candidate, known: KnownSignal, spanDays: number): number | null {
  const durationDays = found.durationHours / HOURS_PER_DAY;
  const isInPhase = (periodDays: number | null): boolean => {
    if (known.epoch === null) return false;
    const elapsedDays = found.epochBjd - known.epoch;
    const slackDays = durationDays + (periodDays === null ? 0 : STALENESS * Math.abs(elapsedDays));
    const isAsLong = known.durationHours === null || Math.abs(Math.log(known.durationHours / found.durationHours)) < 1;
    return isAsLong && Math.abs(wrapped(elapsedDays, periodDays)) < slackDays;
  };
  if (found.periodDays === null || known.periodDays === null) {
    const periodDays = found.periodDays ?? known.periodDays;
    // A short period puts a transit near any time, and would have shown many more here.
    const isPossible = periodDays === null || periodDays > (found.periodRangeDays?.shortest ?? 100 * durationDays) / 2;
    return isPossible && isInPhase(periodDays) ? 1 : null;
  }
  const exact = found.periodDays / known.periodDays;
  const multiple = Math.round(Math.max(exact, 1 / exact));
  const ratio = exact >= 1 ? multiple : 1 / multiple;
  const mismatch = Math.abs(exact / ratio - 1);
  // How far apart periods can be while the transits keep in step over the time that they were seen.
  const inStep = durationDays / Math.min(spanDays, found.periodDays * Math.max(found.transits, 2));
  if (multiple === 1 && mismatch < clamp(inStep, SAME_PERIOD_SHARE.least, SAME_PERIOD_SHARE.most)) return 1;

  // Where gaps allow several periods, the known one may be another of them.
  const knownDays = known.periodDays;
  const isAlias = found.periodAliases.some(({ periodDays }) => Math.abs(periodDays / knownDays - 1) < inStep / 2);
  if (isAlias && isInPhase(knownDays)) return exact;

  // Planets do sit near 2:1 and 3:1, so a harmonic must keep closely in step, and in phase.
  const isInStep = multiple <= HIGHEST_HARMONIC && mismatch < inStep / 2;
  return isInStep && (known.epoch === null || isInPhase(knownDays * Math.min(ratio, 1))) ? ratio : null;
}
