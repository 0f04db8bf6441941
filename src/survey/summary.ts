import type { Known } from "../base/known.ts";
import { type Verdict, verdictSchema } from "../base/result.ts";
import { type MissedSignal, markKnown } from "../pipeline/known.ts";
import { type KnownTable, starNameOf } from "../pipeline/known-tables.ts";
import { SIGNIFICANT_SNR } from "../vetting/test.ts";
import { flagPileUps, type PileUp } from "./pile-ups.ts";
import type { Failure, Row } from "./rows.ts";
import { flagSharedEphemerides } from "./shared-ephemerides.ts";
import { byPromise, type SurveySignal, signalsIn } from "./signals.ts";

export interface Findings {
  funnel: {
    stars: number;
    starsWithSignals: number;
    starsWithCandidates: number;
    signals: number;
    verdicts: Record<Verdict, number>;
  };
  errors: Failure[];
  sharedEphemerides: Pick<SurveySignal, "star" | "periodDays" | "sharedWith">[];
  pileUps: PileUp[];
  /** With tables of known signals. `missed` is of the stars that were scored. */
  known?: Record<Known["status"], number> & { newCandidates: number; missed: (MissedSignal & { star: string })[] };
}

/** Reads a run's rows once, and gives what they show as a whole, with every signal in order of promise. */
export async function summarise(
  rows: AsyncIterable<Row>,
  tables: KnownTable[],
): Promise<{ findings: Findings; signals: SurveySignal[] }> {
  const stars = { stars: 0, starsWithSignals: 0, starsWithCandidates: 0 };
  const errors: Failure[] = [];
  const missed: NonNullable<Findings["known"]>["missed"] = [];
  const signals: SurveySignal[] = [];
  for await (const row of rows) {
    if ("error" in row) {
      errors.push(row.error);
      continue;
    }
    stars.stars++;
    stars.starsWithSignals += Number(row.candidates.length > 0);
    stars.starsWithCandidates += Number(row.candidates.some(({ verdict }) => verdict === "planet-candidate"));
    const star = starNameOf(row.target.id, row.input.files[0]);
    if (tables.length > 0) missed.push(...markKnown(row, tables).map((signal) => ({ star, ...signal })));
    signals.push(...signalsIn(row));
  }

  const significant = signals.sort(byPromise).filter(({ snr }) => (snr ?? 0) >= SIGNIFICANT_SNR);
  flagSharedEphemerides(significant);
  const count = (test: (signal: SurveySignal) => boolean): number => signals.filter(test).length;
  const tally = <Value extends string>(field: "verdict" | "known", values: readonly Value[]): Record<Value, number> =>
    Object.fromEntries(values.map((value) => [value, count((signal) => signal[field] === value)])) as Record<
      Value,
      number
    >;
  const newCandidates = count(({ known, verdict }) => known === "new" && verdict === "planet-candidate");
  const findings = {
    funnel: { ...stars, signals: signals.length, verdicts: tally("verdict", verdictSchema.options) },
    errors,
    sharedEphemerides: significant.flatMap(({ star, periodDays, sharedWith }) =>
      sharedWith ? { star, periodDays, sharedWith } : [],
    ),
    pileUps: flagPileUps(significant),
    ...(tables.length > 0 && {
      known: { ...tally("known", ["new", "known", "harmonic"] as const), newCandidates, missed },
    }),
  };
  return { findings, signals };
}
