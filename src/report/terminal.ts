import type { Known } from "../base/known.ts";
import type { Candidate, ScoreResult } from "../base/result.ts";
import { counted, rounded } from "../base/text.ts";
import type { Analysis } from "../pipeline/analyse.ts";
import { sketchTransit } from "./sketch.ts";

export function describeTarget({ target }: Pick<ScoreResult, "target">): string {
  const { id, mission, points, spanDays, star } = target;
  const facts = [
    mission,
    `${counted(points, "point")} over ${rounded(spanDays)} d`,
    star.teffK && `${Math.round(star.teffK)} K`,
    star.radiusSun && `${rounded(star.radiusSun)} R☉`,
  ];
  return `${id ?? "Unnamed star"}: ${facts.filter(Boolean).join(", ")}`;
}

/** A value to the digits that its error warrants. */
export function withError(value: number, error: number | null | undefined, digits = 3): string {
  if (!error) return rounded(value, digits);
  const decimals = Math.min(10, Math.max(0, 1 - Math.floor(Math.log10(error))));
  return `${value.toFixed(decimals)} ± ${error.toFixed(decimals)}`;
}

export function describeKnown({ status, name, disposition, periodRatio }: Known): string {
  if (status === "new") return "new signal";
  const harmonic = periodRatio === null ? "" : `${rounded(periodRatio)} times the period of `;
  return `${harmonic}${name}${disposition ? ` (${disposition})` : ""}`;
}

/** The candidate's figures as pairs of a label and a text. */
export function candidateFacts(candidate: Candidate, { target }: Pick<ScoreResult, "target">): [string, string][] {
  const { periodDays, periodRangeDays: range, epochBjd, durationHours, depthPpm, snr, radiusEarth, fit } = candidate;
  const system = target.timeSystem === "unknown" ? "file's time" : target.isBarycentric ? "BJD" : "JD, not barycentric";
  const allowed =
    range &&
    (range.longest ? `${rounded(range.shortest)} to ${rounded(range.longest)} d` : `over ${rounded(range.shortest)} d`);
  const facts: [string, string | null][] = [
    [
      "period",
      periodDays
        ? `${withError(periodDays, fit?.periodErrorDays, 8)} d`
        : `single transit${allowed ? `, ${allowed}` : ""}`,
    ],
    ["epoch", `${withError(epochBjd, fit?.epochErrorDays, 11)} (${system})`],
    ["duration", `${withError(durationHours, fit?.durationErrorHours)} h`],
    ["depth", depthPpm === null ? null : `${withError(depthPpm, fit?.depthErrorPpm)} ppm`],
    ["SNR", snr === null ? null : `${rounded(snr)} from ${counted(candidate.transits, "transit")}`],
    ["radius", radiusEarth === null ? null : `${withError(radiusEarth, fit?.radiusErrorEarth)} Earths`],
    ["known", candidate.known ? describeKnown(candidate.known) : null],
  ];
  return facts.filter((fact): fact is [string, string] => fact[1] !== null);
}

/** One candidate: its verdict, figures, a sketch of the fold and the reasons. */
export function describeCandidate({ result, signals }: Analysis, index: number): string {
  const candidate = result.candidates[index];
  const title = `${index + 1}. ${candidate.name ? `${candidate.name}: ` : ""}${candidate.verdict.replace("-", " ").toUpperCase()}`;
  const notRun = candidate.fit
    ? candidate.tests.filter((test) => test.status === "not-run").map((test) => test.name)
    : [];
  const lines = [
    ...candidateFacts(candidate, result).map(([label, text]) => `${label.padEnd(10)}${text}`),
    "",
    ...sketchTransit(signals[index]),
    ...candidate.reasons.map((reason) => `- ${reason}`),
    ...(notRun.length > 0 ? [`- Not run: ${notRun.join(", ")}.`] : []),
  ];
  return [title, ...lines.map((line) => line && `   ${line}`)].join("\n");
}

export function describeAnalysis(analysis: Analysis): string {
  const { result } = analysis;
  const candidates = result.candidates.map((_, index) => describeCandidate(analysis, index));
  return [describeTarget(result), ...(candidates.length > 0 ? candidates : ["No signal found."])].join("\n\n");
}
