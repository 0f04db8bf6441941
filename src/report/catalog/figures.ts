import { Random } from "../../base/random.ts";

import { columnOf, indices, rowOf, sampleIndices, takeRows } from "../../catalog/arrays.ts";
import type { ClusterAnalysis } from "../../catalog/cluster/analyse.ts";
import { wordFor } from "../../catalog/cluster/space.ts";
import { project } from "../../catalog/cluster/structure.ts";
import type { ExplainedTable } from "../../catalog/explain/explain.ts";
import { ranks } from "../../stats/correlation.ts";
import { quantiles } from "../../stats/descriptive.ts";
import { figure, legend } from "../blocks.ts";
import { COLOURS, seriesColour } from "../colours.ts";
import { html, type Markup } from "../html.ts";
import { chart, cloud, WIDTHS } from "../plot.ts";

const MOST_POINTS = 12_000;
const VALUE_COLOURS = [COLOURS.blue, COLOURS.sky, COLOURS.faint, COLOURS.orange, COLOURS.red];

/** Leaves out the farthest few, with a margin. */
function spanOf(values: ArrayLike<number>, share = 0.002): [number, number] {
  const [low, high] = quantiles(Float64Array.from(values).filter(Number.isFinite), [share, 1 - share]);
  const margin = 0.04 * (high - low) || 0.5;
  return Number.isNaN(low) ? [0, 1] : [low - margin, high + margin];
}

const clusterLegend = ({ clustering }: ClusterAnalysis): Markup =>
  legend(clustering.clusters.map(({ regime }, at) => [`C${at} ${regime}`, seriesColour(at)]));

const clipped = (words: string, most: number): string => (words.length > most ? `${words.slice(0, most - 1)}…` : words);

export interface Measure {
  label: string;
  /** By place among the clustered rows. */
  at(place: number): number;
  isLog?: boolean;
}

/** Rows on the border between clusters are paler. */
export function clusterScatter(title: string, analysis: ClusterAnalysis, x: Measure, y: Measure): Markup {
  const { placement } = analysis;
  const places = sampleIndices(placement.rowCount, MOST_POINTS, 0);
  const scale = ({ label, at, isLog }: Measure): object => {
    const span = spanOf(places.map((place) => (isLog ? Math.log10(at(place)) : at(place))));
    return isLog
      ? { label, type: "log", domain: span.map((end) => 10 ** end), ticks: 5, tickFormat: "~g" }
      : { label, domain: span };
  };
  const radius = places.length > 2000 ? 1 : 2;
  const marks = [false, true].flatMap((isCore) =>
    indices(placement.clusters).map((cluster) => {
      const members = places.filter((at) => placement.labels[at] === cluster && placement.isCore(at) === isCore);
      return cloud(members.map(x.at), members.map(y.at), {
        colour: seriesColour(cluster),
        opacity: isCore ? 0.85 : 0.3,
        radius,
      });
    }),
  );
  const drawing = chart(title, (Plot) => ({
    height: 340,
    x: scale(x),
    y: scale(y),
    marks: [Plot.frame({ stroke: COLOURS.rule }), ...marks],
  }));
  return figure(title, [drawing, clusterLegend(analysis)], "Pale points have no membership as high as 0.7.");
}

export function principalScatter(analysis: ClusterAnalysis): Markup {
  const { cloud: rows, summary } = analysis;
  const [x, y] = summary.principalComponents.map(
    (component, at): Measure => ({
      label: `component ${at + 1} (${Math.round(100 * component.varianceShare)}% of the variance)`,
      at: (place) => project(component, rowOf(rows.points, place, rows.axes.length)),
    }),
  );
  return clusterScatter("Principal components", analysis, x, y);
}

export function clusterHistogram(
  title: string,
  analysis: ClusterAnalysis,
  { label, at, isLog }: Measure,
  limit?: number,
): Markup {
  const { placement } = analysis;
  const bins = placement.rowCount > 2000 ? 50 : 15;
  const values = indices(placement.rowCount).map((place) => (isLog ? Math.log10(at(place)) : at(place)));
  const [low, high] = spanOf(values);
  const counts = indices(placement.clusters).map(() => new Array<number>(bins).fill(0));
  values.forEach((value, place) => {
    if (value >= low && value < high)
      counts[placement.labels[place]][Math.floor((bins * (value - low)) / (high - low))]++;
  });
  const position = (share: number): number => (isLog ? 10 ** (low + share * (high - low)) : low + share * (high - low));
  const drawing = chart(title, (Plot) => ({
    width: WIDTHS.third,
    height: 220,
    marginLeft: 44,
    x: { label, domain: [position(0), position(1)], ticks: 4, ...(isLog && { type: "log", tickFormat: "~g" }) },
    y: { label: "rows", ticks: 5 },
    marks: [
      ...counts.map((row, cluster) =>
        Plot.line(
          row.map((count, bin) => [position((bin + 0.5) / bins), count]),
          { stroke: seriesColour(cluster), curve: "step" },
        ),
      ),
      Plot.ruleX(limit && limit > position(0) && limit < position(1) ? [limit] : [], {
        stroke: COLOURS.muted,
        strokeDasharray: "3 3",
      }),
      Plot.ruleY([0]),
    ],
  }));
  return figure(title, [drawing, legend(counts.map((_, cluster) => [`C${cluster}`, seriesColour(cluster)]))]);
}

interface Cell {
  x: string;
  y: string;
  /** From -1 to 1. */
  shade: number;
  text: string;
}

function heatMap(title: string, cells: Cell[], xLabel: string | null, yLabel: string | null): Markup {
  const [columns, rows] = [[...new Set(cells.map(({ x }) => x))], [...new Set(cells.map(({ y }) => y))]];
  const drawing = chart(title, (Plot) => ({
    width: WIDTHS.third,
    height: 240,
    marginTop: 6,
    marginRight: 4,
    marginLeft: (yLabel ? 26 : 10) + 6.5 * Math.max(...rows.map(({ length }) => length)),
    x: { domain: columns, label: xLabel, tickSize: 0 },
    y: { domain: rows, label: yLabel, tickSize: 0 },
    color: { type: "linear", domain: [-1, 0, 1], range: [COLOURS.orange, "#f3f5f8", COLOURS.blue] },
    marks: [
      Plot.cell(cells, { x: "x", y: "y", fill: "shade" }),
      ...[true, false].map((isDark) =>
        Plot.text(
          cells.filter(({ shade }) => Math.abs(shade) > 0.6 === isDark),
          { x: "x", y: "y", text: "text", fill: isDark ? "white" : COLOURS.ink },
        ),
      ),
    ],
  }));
  return figure(title, drawing);
}

export function correlationMaps({ summary: { features, correlations } }: ClusterAnalysis): Markup[] {
  const titles = { pearson: "Pearson", pearsonLog: "Pearson, after logarithms", spearman: "Spearman" };
  return (Object.keys(titles) as (keyof typeof titles)[]).map((kind) => {
    const cells = features.flatMap((y) =>
      features.map((x): Cell => {
        const value = x === y ? 1 : correlations.find(({ pair }) => pair.includes(x) && pair.includes(y))?.[kind];
        return { x: wordFor(x), y: wordFor(y), shade: value ?? 0, text: value?.toFixed(2) ?? "–" };
      }),
    );
    return heatMap(titles[kind], cells, null, null);
  });
}

/** Each cell shows its count, and its share of its row. */
export function countMap(
  title: string,
  counts: readonly number[][],
  rows: string[],
  columns: string[],
  [xLabel, yLabel]: string[],
): Markup {
  const brief = (name: string): string =>
    ({ "FALSE POSITIVE": "false pos.", CANDIDATE: "candidate", CONFIRMED: "confirmed" })[name] ?? name;
  const cells = counts.flatMap((row, y) =>
    row.map((count, x): Cell => {
      const shade = count / row.reduce((total, other) => total + other) || 0;
      return { x: brief(columns[x]), y: brief(rows[y]), shade, text: `${count}\n${(100 * shade).toFixed(1)}%` };
    }),
  );
  return heatMap(title, cells, xLabel, yLabel);
}

/** A row of dots for each leading feature: one for each signal, at its SHAP term, coloured by the feature's value. */
export function shapSwarm({ explanation, sample }: ExplainedTable, label: number): Markup {
  const { classes, global, sampledRows } = explanation;
  const name = classes[label];
  const leading = global.features.toSorted((a, b) => b.classes[name].shap - a.classes[name].shap).slice(0, 7);
  const random = new Random();
  const groups = [...VALUE_COLOURS, COLOURS.ink].map((colour) => ({ colour, x: [] as number[], y: [] as number[] }));
  const shown = sampleIndices(sampledRows, 500, 0);
  leading.forEach(({ feature }, line) => {
    const at = sample.features.indexOf(feature);
    const terms = takeRows(columnOf(sample.shap.terms, label * sample.features.length + at, sampledRows), shown);
    const values = takeRows(columnOf(sample.values, at, sampledRows), shown);
    const order = ranks(values.filter(Number.isFinite));
    let known = 0;
    values.forEach((value, row) => {
      const group =
        groups[
          Number.isNaN(value)
            ? VALUE_COLOURS.length
            : Math.floor((VALUE_COLOURS.length * order[known++]) / order.length)
        ];
      group.x.push(terms[row]);
      group.y.push(line + random.uniform(-0.05, 0.35));
    });
  });
  const drawing = chart(`SHAP terms for ${name}`, (Plot) => ({
    width: WIDTHS.third,
    height: 60 + 44 * leading.length,
    marginLeft: 8,
    marginTop: 4,
    x: { label: "SHAP term", domain: spanOf([0, ...groups.flatMap(({ x }) => x)], 0), ticks: 5 },
    y: { axis: null, domain: [leading.length - 0.5, -0.5] },
    marks: [
      Plot.ruleX([0], { stroke: COLOURS.rule }),
      ...groups.map(({ x, y, colour }) => cloud(x, y, { colour, radius: 1.3, opacity: 0.75 })),
      Plot.text(leading, { y: (_, line) => line - 0.28, text: ({ words }) => clipped(words, 52), frameAnchor: "left" }),
    ],
  }));
  const key = legend([
    ["low", VALUE_COLOURS[0]],
    ["high", COLOURS.red],
    ["unknown", COLOURS.ink],
  ]);
  return figure(`Towards ${name}`, html`${drawing}${key}`);
}
