import { BRANCHES } from "../../classifier/inputs.ts";
import { writeWhole } from "../../formats/write.ts";
import { figure, grid, legend } from "../../report/blocks.ts";
import { type Content, html, type Markup } from "../../report/html.ts";
import { page } from "../../report/page.ts";
import { LABELS } from "../dataset.ts";
import type { Band, Evaluated, Evaluation } from "../evaluate.ts";
import { readNetwork } from "../read-network.ts";
import { figureTable } from "../tables.ts";
import { curveFigures, TASK_COLOURS } from "./curves.ts";
import { attentionFigures, filterFigures, LABEL_COLOURS } from "./insides.ts";
import { textTable } from "./text-table.ts";

function bandFigure(title: string, bands: Band[]): Markup {
  const rows = bands.map(({ from, below, rows, planets, f1 }) => [
    below === null ? `${from} and over` : `${from} to ${below}`,
    String(rows),
    String(planets),
    f1?.toFixed(3) ?? "–",
  ]);
  return figure(title, textTable([["", "rows", "planets", "F1"], ...rows]));
}

function confusionFigure({ confusion: { labels, counts } }: Evaluation): Markup {
  const rows = counts.map((row, at) => [`truly ${labels[at]}`, ...row.map(String)]);
  const key = "PC: planet candidate. AFP: astrophysical false positive. NTP: non-transiting phenomenon.";
  return figure("Confusion matrix", textTable([["", ...labels.map((label) => `called ${label}`)], ...rows]), key);
}

function koiFigure({ koiCandidates: { rows, shareAbove70 } }: Evaluation): Content {
  if (shareAbove70 === null) return null;
  const share = `${(100 * shareAbove70).toFixed(0)}% have a planet probability above 0.70`;
  return figure("KOI candidates", html`<p>Of the ${rows} rows that the KOI table calls candidates, ${share}.</p>`);
}

function attentionTable({ attentionInTransit }: Evaluation): Markup {
  const rows = BRANCHES.map((branch) => [
    `${branch} view`,
    ...LABELS.map((label) => attentionInTransit[branch][label]?.toFixed(2) ?? "–"),
  ]);
  return textTable([["Weight in transit over weight outside it (median)", ...LABELS], ...rows]);
}

export function writeEvaluationReport(path: string, { evaluation, rows, model }: Evaluated): void {
  const { planetF1By, intervals, doubledNoise } = evaluation;
  const tasks = "Planet is PC against the rest; triage is PC or AFP against NTP. The threshold is 0.5.";
  const body = html`
<h2>Figures</h2>
${grid(2, [
  figure("With 95% bootstrap intervals over stars", textTable(figureTable(evaluation, intervals)), tasks),
  html`<div>${confusionFigure(evaluation)}${koiFigure(evaluation)}</div>`,
])}
${legend(Object.entries(TASK_COLOURS))}
${grid(3, curveFigures(rows))}
<h2>Robustness</h2>
${grid(3, [
  bandFigure("By SNR", planetF1By.snr),
  bandFigure("By depth, in ppm", planetF1By.depthPpm),
  bandFigure("By magnitude", planetF1By.magnitude),
  figure(
    "With the noise doubled",
    textTable(figureTable(doubledNoise)),
    "Labels stay, though weak signals sink below detection.",
  ),
])}
<h2>Attention</h2>
${legend(Object.entries(LABEL_COLOURS))}
${grid(2, attentionFigures(rows))}
${attentionTable(evaluation)}
<h2>Filters</h2>
<p class="muted">Each column is a filter, with its taps from left to right, and each row an input. Red is positive, blue negative.</p>
${filterFigures(readNetwork(model))}`;
  const subtitle = `${evaluation.rows} rows of ${evaluation.dataset}, split ${evaluation.split}`;
  writeWhole(path, page({ title: `Evaluation of ${evaluation.model}`, subtitle, body }));
}
