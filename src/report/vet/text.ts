import { rounded } from "../../base/text.ts";
import type { Fpp, VetResult, VettedCandidate } from "../../base/vet-result.ts";
import type { VetAnalysis } from "../../pipeline/vet.ts";
import { fppText, scenarioText } from "../../vetting/conclusion.ts";
import { describeCandidate, describeTarget } from "../terminal.ts";

export function activityText({ rotationPeriodDays, rangePpm }: VetResult["activity"]): string {
  const range = rangePpm === null ? "" : `Out of transit the star's light ranges over ${rounded(rangePpm)} ppm`;
  const rotation = rotationPeriodDays === null ? "no rotation" : `a rotation of ${rounded(rotationPeriodDays)} d`;
  return range && `${range}, and shows ${rotation}.`;
}

export function fppWithError({ value, error }: Fpp): string {
  return value < 1e-6 || value > 0.995 ? fppText(value) : `${fppText(value)} ± ${rounded(100 * error, 1)}%`;
}

export function oddEvenText({ depthDifferencePpm, offsetMinutes }: NonNullable<VettedCandidate["oddEven"]>): string {
  const [depth, offset] = [depthDifferencePpm, offsetMinutes].map(
    ({ low, high }) => `${rounded(low, 2)} to ${rounded(high, 2)}`,
  );
  return ` At 95%, odd less even is ${depth} ppm in depth and ${offset} min in time.`;
}

function deepLines({ fpp, score, tier, conclusion, population }: VettedCandidate): string[] {
  if (!fpp) return [conclusion];
  const leading = fpp.scenarios.filter(({ probability }) => probability >= 5e-4).slice(0, 4);
  return [
    `FPP       ${fppWithError(fpp)}${fpp.nearby > 0 ? `, of which neighbours ${fppText(fpp.nearby)}` : ""}`,
    ...leading.map((scenario) => `${fppText(scenario.probability).padStart(18)}  ${scenarioText(scenario)}`),
    `score     ${score.toFixed(2)}${tier ? `, tier ${tier}` : ""}`,
    ...fpp.assumptions.map((assumption) => `- ${assumption}`),
    ...(population ? [`- ${population.summary}`] : []),
    "",
    conclusion,
  ];
}

export function describeVetAnalysis(analysis: VetAnalysis): string {
  const { result } = analysis;
  const candidates = result.candidates.map((candidate, index) =>
    [describeCandidate(analysis, index), "", ...deepLines(candidate).map((line) => line && `   ${line}`)].join("\n"),
  );
  const star = `${describeTarget(result)}\n${activityText(result.activity)}`;
  return [star, ...(candidates.length > 0 ? candidates : ["No signal found."])].join("\n\n");
}
