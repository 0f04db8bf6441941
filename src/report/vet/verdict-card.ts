import type { Candidate, ScoreResult, TestResult } from "../../base/result.ts";
import { rounded } from "../../base/text.ts";
import type { Standing, VettedCandidate } from "../../base/vet-result.ts";
import { fppText } from "../../vetting/conclusion.ts";
import { callout, facts, grid, list, type Tone } from "../blocks.ts";
import { type Content, html } from "../html.ts";
import { candidateFacts } from "../terminal.ts";
import { TONE_OF_STATUS } from "./tables.ts";

const TONES: Record<Standing | Candidate["verdict"], Tone> = {
  validated: "good",
  "likely-planet": "good",
  "planet-candidate": "info",
  candidate: "info",
  "doubtful-candidate": "doubt",
  "false-positive": "bad",
  "false-alarm": "bad",
  inconclusive: "neutral",
};

const STAGES: Record<string, (value: number) => string> = {
  significance: (snr) => `SNR ${rounded(snr)}`,
  probability: (planet) => `Network ${planet.toFixed(2)}`,
  tests: (failures) => `Tests failed: ${failures}`,
  fpp: (fpp) => `FPP ${fppText(fpp)}`,
};

const isVetted = (candidate: Candidate): candidate is VettedCandidate => "standing" in candidate;

function stageOf({ name, status, value, message }: TestResult): Content {
  const mark = { pass: "✓", fail: "✗", "not-run": "–" }[status];
  return html`<div class="stage ${TONE_OF_STATUS[status]}"><b>${mark} ${value === null ? "Not measured" : STAGES[name](value)}</b>needs ${message}</div>`;
}

/** All that a reader needs in order to act on one candidate. */
export function verdictCard(candidate: Candidate, name: string, result: ScoreResult): Content {
  const vetted = isVetted(candidate) ? candidate : null;
  const standing = vetted?.standing ?? candidate.verdict;
  const label = standing[0].toUpperCase() + standing.slice(1).replace("-", " ");
  const rank = vetted?.tier && html` <span class="muted">tier ${vetted.tier}, score ${vetted.score.toFixed(2)}</span>`;
  // The label and the list of what is missing have their own places.
  const summary = vetted?.conclusion.split(" Validation still")[0].slice(label.length + 2) ?? candidate.reasons[0];
  const missing = vetted?.missing ?? [];
  const why = html`<div><h3>Why</h3>${list(candidate.reasons.filter((reason) => reason !== summary))}</div>`;
  return html`<section class="card">
${callout(TONES[standing], html`<p class="verdict"><b>${name}: ${label}</b>${rank}</p><p>${summary}</p>`)}
${facts(candidateFacts(candidate, result))}
${vetted?.fpp && html`<div class="funnel">${vetted.funnel.map(stageOf)}</div>`}
${missing.length > 0 ? grid(2, [why, html`<div><h3>Validation still needs</h3>${list(missing)}</div>`]) : why}
</section>`;
}
