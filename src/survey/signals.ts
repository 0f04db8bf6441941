import type { Known } from "../base/known.ts";
import type { Candidate, Verdict } from "../base/result.ts";
import type { VettedCandidate } from "../base/vet-result.ts";
import { starNameOf } from "../pipeline/known-tables.ts";
import type { ResultRow } from "./rows.ts";

/** The little of a signal that ranking and comparing stars need, so that a whole survey's fit in memory. */
export interface SurveySignal {
  star: string;
  key: string;
  /** Its place among the star's candidates, from 1. */
  number: number;
  name: string | null;
  verdict: Verdict;
  planetProbability: number | null;
  periodDays: number | null;
  epochBjd: number;
  durationHours: number;
  depthPpm: number | null;
  snr: number | null;
  transits: number;
  radiusEarth: number | null;
  failedTests: string;
  /** These three come with the deep tests. */
  fpp: number | null;
  score: number | null;
  tier: number | null;
  known: Known["status"] | null;
  knownName: string | null;
  knownDisposition: string | null;
  /** Another star with this ephemeris. */
  sharedWith: string | null;
  pileUp: "period" | "time" | null;
  magnitude: number | null;
  raDeg: number | null;
  decDeg: number | null;
  spanDays: number;
}

export function signalsIn({ target, candidates, input }: ResultRow): SurveySignal[] {
  return candidates.map((candidate: Candidate & Partial<VettedCandidate>, at) => ({
    star: starNameOf(target.id, input.files[0]),
    key: input.key,
    number: at + 1,
    name: candidate.name,
    verdict: candidate.verdict,
    planetProbability: candidate.probabilities?.planet ?? null,
    periodDays: candidate.periodDays,
    epochBjd: candidate.epochBjd,
    durationHours: candidate.durationHours,
    depthPpm: candidate.depthPpm,
    snr: candidate.snr,
    transits: candidate.transits,
    radiusEarth: candidate.radiusEarth,
    failedTests: candidate.tests.flatMap(({ name, status }) => (status === "fail" ? name : [])).join(" "),
    fpp: candidate.fpp?.value ?? null,
    score: candidate.score ?? null,
    tier: candidate.tier ?? null,
    known: candidate.known?.status ?? null,
    knownName: candidate.known?.name ?? null,
    knownDisposition: candidate.known?.disposition ?? null,
    sharedWith: null,
    pileUp: null,
    magnitude: target.star.magnitude,
    raDeg: target.star.raDeg,
    decDeg: target.star.decDeg,
    spanDays: target.spanDays,
  }));
}

const VERDICT_ORDER: Verdict[] = ["planet-candidate", "inconclusive", "false-positive", "false-alarm"];

/** Best first. A single transit has no probability, and ranks as an even chance. */
export function byPromise(a: SurveySignal, b: SurveySignal): number {
  return (
    VERDICT_ORDER.indexOf(a.verdict) - VERDICT_ORDER.indexOf(b.verdict) ||
    (b.score ?? b.planetProbability ?? 0.5) - (a.score ?? a.planetProbability ?? 0.5) ||
    (b.snr ?? 0) - (a.snr ?? 0) ||
    Number(a.key > b.key) - Number(a.key < b.key)
  );
}
