import { writeWhole } from "../../formats/write.ts";
import { figure, grid, legend } from "../../report/blocks.ts";
import { COLOURS } from "../../report/colours.ts";
import { html, type Markup } from "../../report/html.ts";
import { page } from "../../report/page.ts";
import { chart, WIDTHS } from "../../report/plot.ts";
import { type Comparison, TESTED_FIGURES } from "../compare.ts";
import { FIGURE_NAMES, type Figures } from "../figures.ts";
import { differenceTable, variantTable } from "../tables.ts";
import { textTable } from "./text-table.ts";

function runsFigure({ variants }: Comparison, name: keyof Figures): Markup {
  const runs = variants.flatMap(({ runs }, at) =>
    runs.map(({ planet }, pair) => ({ variant: at + 1, pair, value: planet[name] })),
  );
  const drawing = chart(`${FIGURE_NAMES[name]} of each run`, (Plot) => ({
    width: WIDTHS.third,
    x: { label: "variant", type: "point" },
    y: { label: null, grid: true, nice: true },
    marks: [
      Plot.line(runs, { x: "variant", y: "value", z: "pair", stroke: COLOURS.faint }),
      Plot.dot(runs, { x: "variant", y: "value", fill: COLOURS.blue }),
    ],
  }));
  return figure(FIGURE_NAMES[name], drawing);
}

export function writeComparisonReport(path: string, comparison: Comparison): void {
  const { datasets, scoredOn, variants, best, differences } = comparison;
  const numbered = variantTable(comparison).map(([name, ...cells], at) => [at > 0 ? `${at}. ${name}` : name, ...cells]);
  const body = html`
<h2>Variants</h2>
<p>Planets against the rest: the mean and standard deviation of ${variants[0].runs.length} runs. The best F1 is that of ${best}.</p>
${textTable(numbered)}
${grid(
  3,
  TESTED_FIGURES.map((name) => runsFigure(comparison, name)),
)}
${legend([
  ["a run", COLOURS.blue],
  ["runs of one seed and fold", COLOURS.faint],
])}
${differences.length > 0 && html`<h2>Paired differences</h2><p class="muted">Bonferroni and B-H (Benjamini-Hochberg) are p corrected for all the tests here.</p>${textTable(differenceTable(comparison))}`}`;
  writeWhole(
    path,
    page({ title: "Comparison of networks", subtitle: `${datasets.join(", ")}, scored on ${scoredOn}`, body }),
  );
}
