import type { Candidate, TestResult } from "../base/result.ts";
import { counted, rounded } from "../base/text.ts";
import type { Fpp, VettedCandidate } from "../base/vet-result.ts";
import { inPercent, type NamedOutcome, SIGNIFICANT_SNR } from "./test.ts";

export const DEFAULT_THRESHOLDS = {
  minSnr: SIGNIFICANT_SNR,
  minProbability: 0.7,
  maxFpp: 0.01,
  maxNearby: 0.001,
  tierSnr: 200,
  tierProbability: 0.93,
};

export type Thresholds = typeof DEFAULT_THRESHOLDS;

/** Everything that a conclusion rests on. */
export interface Case {
  candidate: Candidate;
  tests: NamedOutcome[];
  fpp: Fpp | null;
  /** With the neighbours' light taken out. */
  radiusEarth: number | null;
  hasContrastCurve: boolean;
  hasNeighbourTable: boolean;
  /** The difference images put the dip on the target, or no listed neighbour can be its source. */
  isOnTarget: boolean;
  isStarMeasured: boolean;
  isPeriodUnique: boolean;
}

export type Conclusion = Pick<VettedCandidate, "conclusion" | "standing" | "missing" | "score" | "tier" | "funnel">;

const LEAST_VALIDATED_SNR = 10;
const LEAST_VALIDATED_TRANSITS = 3;
/** A larger body could be a brown dwarf or a small star, and no light curve tells them apart. */
const LARGEST_VALIDATED_EARTHS = 8;
const LARGEST_LIKELY_NEARBY = 0.1;
const DOUBT_COST = 0.9;
const FAILURE_COST = 0.1;

export const fppText = (value: number): string =>
  value < 1e-6 ? "under 0.0001%" : value > 0.995 ? "over 99%" : inPercent(value);

export function conclude(facts: Case, thresholds: Thresholds): Conclusion {
  const { candidate, fpp } = facts;
  const funnel = funnelOf(facts, thresholds);
  const score = scoreOf(facts);
  if (candidate.verdict !== "planet-candidate") {
    const label = { "false-positive": "False positive", "false-alarm": "False alarm", inconclusive: "Inconclusive" };
    const conclusion = `${label[candidate.verdict]}. ${candidate.reasons[0]}`;
    return { conclusion, standing: candidate.verdict, missing: [], score, tier: null, funnel };
  }

  const { snr, probabilities } = candidate;
  const isThrough = funnel.every(({ status }) => status === "pass");
  const isStrong = (snr ?? 0) >= thresholds.tierSnr && (probabilities?.planet ?? 0) >= thresholds.tierProbability;
  const missing = missingFrom(facts, funnel, thresholds);
  const shared = { missing, score, tier: isThrough ? (isStrong ? 1 : 2) : 3, funnel };
  const odds = fpp ? `Its false-positive probability is ${fppText(fpp.value)}` : "No modelled scenario fits the dip";
  if (missing.length === 0) {
    const conclusion = `Validated. ${odds}, and it meets every other condition.`;
    return { conclusion, standing: "validated", ...shared };
  }
  if (!fpp || fpp.value > 0.5) {
    const rival = fpp?.scenarios.find(({ name, neighbour }) => name !== "planet" || neighbour !== null);
    const conclusion = `Doubtful candidate. ${odds}${rival ? `, and its chief rival is ${scenarioText(rival)}` : ""}.`;
    return { conclusion, standing: "doubtful-candidate", ...shared };
  }
  const isLikely =
    funnel[0].status === "pass" && (probabilities?.planet ?? 0) >= 0.5 && fpp.nearby < LARGEST_LIKELY_NEARBY;
  const conclusion = `${isLikely ? "Likely planet" : "Candidate"}. ${odds}. Validation still needs ${missing.join("; ")}.`;
  return { conclusion, standing: isLikely ? "likely-planet" : "candidate", ...shared };
}

export function scenarioText({ name, neighbour }: Pick<Fpp["scenarios"][number], "name" | "neighbour">): string {
  const kind = name.replace("-2p", "").replace("-", " ");
  const where = neighbour !== null ? ` on ${neighbour}` : /^(?:planet|eclipsing)/.test(name) ? " on the target" : "";
  return `${kind.startsWith("e") ? "an" : "a"} ${kind}${where}${name.endsWith("2p") ? " at twice the period" : ""}`;
}

/** Each stage's message says what passing it takes. */
function funnelOf({ candidate, tests, fpp }: Case, { minSnr, minProbability, maxFpp }: Thresholds): TestResult[] {
  const stage = (
    name: string,
    value: number | null,
    threshold: number,
    passes: (value: number) => boolean,
    message: string,
  ): TestResult => ({
    name,
    status: value === null ? "not-run" : passes(value) ? "pass" : "fail",
    value,
    threshold,
    message,
  });
  const planet = candidate.probabilities?.planet ?? null;
  const failures = tests.filter(({ status }) => status === "fail").length;
  return [
    stage("significance", candidate.snr, minSnr, (snr) => snr >= minSnr, `an SNR of at least ${minSnr}`),
    stage(
      "probability",
      planet,
      minProbability,
      (own) => own > minProbability,
      `a network probability over ${minProbability}`,
    ),
    stage("tests", candidate.fit && failures, 0, (count) => count === 0, "no failed test"),
    stage("fpp", fpp?.value ?? null, maxFpp, (own) => own <= maxFpp, `an FPP of at most ${inPercent(maxFpp)}`),
  ];
}

function missingFrom(facts: Case, funnel: TestResult[], { maxNearby }: Thresholds): string[] {
  const { candidate, tests, fpp, radiusEarth } = facts;
  const doubts = tests.filter(({ isDoubtful }) => isDoubtful).map(({ name }) => name);
  const isLarge = radiusEarth !== null && radiusEarth >= LARGEST_VALIDATED_EARTHS;
  const needs: [isMet: boolean, what: string][] = [
    ...funnel.map(({ status, value, message }): [boolean, string] => [
      status === "pass" || (value === null && candidate.periodDays === null),
      message,
    ]),
    [doubts.length === 0, `an answer to the doubt from ${doubts.join(", ")}`],
    [facts.hasContrastCurve, "a contrast curve (--contrast)"],
    [facts.hasNeighbourTable, "a table of neighbours (--neighbours)"],
    [(fpp?.nearby ?? 0) < maxNearby, `a nearby share under ${maxNearby} (clear neighbours from the ground: --cleared)`],
    [facts.isOnTarget, "evidence that the dip is on the target (--pixels or --cleared)"],
    [facts.isStarMeasured, "the star's measured radius, mass and temperature"],
    [(candidate.snr ?? 0) >= LEAST_VALIDATED_SNR, `an SNR of at least ${LEAST_VALIDATED_SNR}`],
    [candidate.transits >= LEAST_VALIDATED_TRANSITS, counted(LEAST_VALIDATED_TRANSITS, "transit")],
    [facts.isPeriodUnique, "a unique period"],
    [!isLarge, `a mass, since at ${rounded(radiusEarth ?? 0)} Earth radii it could be a brown dwarf or a small star`],
  ];
  return needs.filter(([isMet]) => !isMet).map(([, what]) => what);
}

/** The geometric mean of the network's and the FPP's word for a planet, less a share for each doubt and failure. */
function scoreOf({ candidate, tests, fpp }: Case): number {
  if (!fpp) return 0;
  const doubts = tests.filter(({ isDoubtful }) => isDoubtful).length;
  const failures = tests.filter(({ status }) => status === "fail").length;
  const agreed = Math.sqrt((candidate.probabilities?.planet ?? 0.5) * (1 - fpp.value));
  return agreed * DOUBT_COST ** doubts * FAILURE_COST ** failures;
}
