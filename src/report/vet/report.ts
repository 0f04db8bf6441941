import type { Analysis } from "../../pipeline/analyse.ts";
import type { VetAnalysis } from "../../pipeline/vet.ts";
import { callout, grid, list } from "../blocks.ts";
import { type Content, html } from "../html.ts";
import { page } from "../page.ts";
import { describeTarget } from "../terminal.ts";
import { timeAxisOf } from "./axes.ts";
import { centroidFigure, oddEvenFigure, orbitFigure, secondaryFigure, transitFigure } from "./fold-figures.ts";
import { pixelFigures } from "./pixel-figures.ts";
import { scenarioFigure } from "./scenario-figure.ts";
import { lightCurveFigures, nameOf, periodogramFigure } from "./star-figures.ts";
import { neighbourTable, provenanceOf, sectorTable, testTable } from "./tables.ts";
import { activityText, oddEvenText } from "./text.ts";
import { timingFigure } from "./timing-figure.ts";
import { verdictCard } from "./verdict-card.ts";

const STYLE = `
.card { margin: 1em 0 1.6em; break-inside: avoid; }
.card dd { font-size: .93em; }
.card h3 { margin-top: .8em; }
.verdict b { font-size: 1.35em; color: var(--tone); margin-right: .5em; }
.funnel { display: grid; grid-template-columns: repeat(auto-fit, minmax(10em, 1fr)); gap: .5em; }
.stage { padding: .4em .8em; border-radius: 4px; background: var(--tint); font-size: .85em; }
.stage b { display: block; font-size: 1.15em; color: var(--tone); }
.bar { min-width: 6em; }
.bar i { display: block; height: .7em; border-radius: 2px; }
@media screen and (max-width: 760px) { main > figure { overflow-x: auto; } main > figure svg { min-width: 760px; } }
.whole { white-space: nowrap; }
.small { font-size: .85em; }
`;

const isVetAnalysis = (analysis: Analysis): analysis is VetAnalysis => "activity" in analysis;

/** One star as a self-contained HTML page: the verdicts first, then the evidence. It also takes what `score` found. */
export function renderReport(analysis: Analysis | VetAnalysis): string {
  const { result } = analysis;
  const { candidates, warnings } = result;
  const [title, subtitle] = [result.target.id ?? "Unnamed star", describeTarget(result).split(": ").at(-1)];
  const verdicts = candidates.map((candidate, index) => verdictCard(candidate, nameOf(analysis, index), result));
  const body = html`
${candidates.length > 0 ? verdicts : callout("neutral", html`<p class="verdict"><b>No signal found</b></p>`)}
${warnings.length > 0 && callout("doubt", html`<b>Warnings</b>${list(warnings)}`)}
<h2>The star</h2>
${isVetAnalysis(analysis) && html`<p>${activityText(analysis.result.activity)}</p>`}
${lightCurveFigures(analysis)}
${periodogramFigure(analysis)}
${candidates.map((_, index) => evidenceFor(analysis, index))}
${provenanceOf(result)}`;
  return page({ title, subtitle, body, style: STYLE });
}

function evidenceFor(analysis: Analysis, index: number): Content {
  const { lightCurve, signals } = analysis;
  const signal = signals[index];
  if (signal.events.orbit.length === 0) return null;
  const vetted = isVetAnalysis(analysis) ? analysis.result.candidates[index] : null;
  const pixels = isVetAnalysis(analysis) ? analysis.signals[index].pixels : null;
  const testNamed = (name: string) => signal.tests.find((test) => test.name === name);
  const finding = (name: string): Content => testNamed(name)?.message;
  const hasDip = analysis.result.candidates[index].fit !== null;
  const hasCentroid = !vetted?.source && testNamed("centroid")?.status !== "not-run";
  const figures = [
    transitFigure(signal),
    orbitFigure(signal),
    hasDip && oddEvenFigure(signal, [finding("odd-even"), vetted?.oddEven && oddEvenText(vetted.oddEven)]),
    hasDip && secondaryFigure(signal, finding("secondary")),
    vetted && timingFigure(vetted, timeAxisOf(lightCurve.time, lightCurve.timeSystem.offsetDays)),
    hasCentroid && lightCurve.centroid && centroidFigure(signal, lightCurve.centroid, finding("centroid")),
    vetted?.fpp && scenarioFigure(vetted.fpp),
  ];
  return html`<h2 class="new-page">${nameOf(analysis, index)}: the evidence</h2>
${grid(2, figures)}
${vetted && pixels && [pixelFigures(pixels, vetted, finding("difference-image")), neighbourTable(vetted), sectorTable(vetted)]}
${vetted?.population && html`<h3>Among catalogued signals</h3><p>${vetted.population.summary}</p>`}
${hasDip && html`<h3>Tests</h3>${testTable(signal.tests)}`}`;
}
