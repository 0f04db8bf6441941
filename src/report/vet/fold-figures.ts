import type { Markish } from "@observablehq/plot";
import { rounded } from "../../base/text.ts";
import type { Attention } from "../../classifier/classify.ts";
import type { AnalysedSignal } from "../../pipeline/analyse.ts";
import { type FlatCurve, HOURS_PER_DAY, wrapped } from "../../signal/curve.ts";
import { transitFlux } from "../../signal/transit.ts";
import { clamp, firstAtOrAfter, median } from "../../stats/descriptive.ts";
import { figure, legend } from "../blocks.ts";
import { COLOURS } from "../colours.ts";
import type { Content } from "../html.ts";
import { chart, cloud, type Plotting } from "../plot.ts";
import { type Domain, domainOf, fluxUnitFor, plainNumber } from "./axes.ts";
import { type Bin, type FoldView, foldedPoints } from "./folded.ts";

const ATTENTION_COLOUR = "#f0c23b";
const FAINT = { colour: "#c9d0da" };

function transitView({ fit, snr }: AnalysedSignal): FoldView {
  const { periodDays, epoch, durationDays, depth } = fit;
  const halfSpanDays = Math.min(2 * durationDays, (periodDays ?? Infinity) / 2);
  const bins = Math.round(clamp(6 * Math.sqrt(Math.max(0, snr)), 20, 70));
  return { periodDays, epoch, halfSpanDays, bins, xScale: HOURS_PER_DAY, yScale: fluxUnitFor(depth).scale };
}

function axesOf({ fit }: AnalysedSignal, view: FoldView, xLabel: string, domain: Domain) {
  const reach = view.halfSpanDays * view.xScale;
  return {
    x: { domain: [-reach, reach], label: xLabel, ticks: 7 },
    y: { domain, label: `Flux (${fluxUnitFor(fit.depth).label})`, ticks: 5, tickFormat: plainNumber },
  };
}

/** The range of the bins, with room for their errors. */
function domainOfBins(bins: Bin[], wanted: number[]): Domain {
  return domainOf(
    bins.flatMap(({ y, error }) => [y - 2 * error, y + 2 * error]),
    wanted,
    0.01,
  );
}

function binMarks(Plot: Plotting, bins: Bin[], colour: string): Markish[] {
  return [
    Plot.ruleX(bins, {
      x: "x",
      y1: (bin) => bin.y - bin.error,
      y2: (bin) => bin.y + bin.error,
      stroke: colour,
      clip: true,
    }),
    Plot.dot(bins, { x: "x", y: "y", r: 2.4, fill: colour, clip: true }),
  ];
}

function attentionMark(Plot: Plotting, attention: Attention | undefined, unitsPerOrbit: number): Markish {
  if (!attention) return null;
  const { phase, weight } = attention;
  const [half, least, most] = [(phase[1] - phase[0]) / 2, Math.min(...weight), Math.max(...weight)];
  return Plot.rect(phase, {
    x1: (own) => (own - half) * unitsPerOrbit,
    x2: (own) => (own + half) * unitsPerOrbit,
    fill: ATTENTION_COLOUR,
    fillOpacity: { value: weight.map((own) => (0.35 * (own - least)) / (most - least || 1)), scale: null },
    clip: true,
  });
}

/** The fitted transit as the data's own exposures see it. */
function modelOf({ curve, fit }: AnalysedSignal, view: FoldView): Bin[] {
  const flux = transitFlux(curve.time, fit).map((light) => light - 1);
  return foldedPoints({ ...curve, flux }, { ...view, bins: 240 }).bins;
}

export function transitFigure(signal: AnalysedSignal): Content {
  const view = transitView(signal);
  const { x, y, bins } = foldedPoints(signal.curve, view);
  const attention = signal.classification?.attention?.local;
  const depth = signal.fit.depth * view.yScale;
  const drawing = chart("The folded transit and its model", (Plot) => ({
    ...axesOf(signal, view, "Hours from mid-transit", domainOfBins(bins, [-1.25 * depth, 0.25 * depth])),
    marks: [
      attentionMark(Plot, attention, (view.periodDays ?? 0) * HOURS_PER_DAY),
      cloud(x, y, FAINT),
      Plot.line(modelOf(signal, view), { x: "x", y: "y", stroke: COLOURS.red, strokeWidth: 2 }),
      binMarks(Plot, bins, COLOURS.ink),
    ],
  }));
  const keys: [string, string][] = [
    ["binned", COLOURS.ink],
    ["fitted transit", COLOURS.red],
  ];
  if (attention) keys.push(["where the network looked most", ATTENTION_COLOUR]);
  return figure("The transit", [drawing, legend(keys)]);
}

export function orbitFigure(signal: AnalysedSignal): Content {
  const { periodDays, durationDays, depth } = signal.fit;
  if (periodDays === null) return null;
  const bins = Math.round(clamp((3 * periodDays) / durationDays, 60, 1500)) | 1;
  const view = { ...transitView(signal), halfSpanDays: periodDays / 2, bins, xScale: 1 / periodDays };
  const folded = foldedPoints(signal.curve, view);
  const [x, y] = [folded.bins.map((bin) => bin.x), folded.bins.map((bin) => bin.y)];
  const drawing = chart("The whole orbit, folded", (Plot) => ({
    ...axesOf(signal, view, "Phase", domainOf(y, [-1.25 * depth * view.yScale, 0.25 * depth * view.yScale])),
    marks: [
      attentionMark(Plot, signal.classification?.attention?.global, 1),
      cloud(folded.x, folded.y, FAINT),
      cloud(x, y, { colour: COLOURS.ink, radius: bins > 400 ? 1.2 : 2 }),
    ],
  }));
  return figure("The whole orbit", drawing, "A planet leaves the rest of its orbit flat.");
}

export function oddEvenFigure(signal: AnalysedSignal, caption: Content): Content {
  const { periodDays, epoch, depth } = signal.fit;
  if (periodDays === null) return null;
  const view = transitView(signal);
  const [even, odd] = [0, 1].map((parity) => {
    const half = {
      ...view,
      periodDays: 2 * periodDays,
      epoch: epoch + parity * periodDays,
      bins: Math.round(0.7 * view.bins),
    };
    return foldedPoints(signal.curve, half).bins;
  });
  const drawing = chart("Odd transits against even ones", (Plot) => ({
    ...axesOf(signal, view, "Hours from mid-transit", domainOfBins([...odd, ...even], [-depth * view.yScale, 0])),
    marks: [
      Plot.line(modelOf(signal, view), { x: "x", y: "y", stroke: COLOURS.faint }),
      binMarks(Plot, odd, COLOURS.blue),
      binMarks(Plot, even, COLOURS.orange),
    ],
  }));
  return figure(
    "Odd against even",
    [
      drawing,
      legend([
        ["odd", COLOURS.blue],
        ["even", COLOURS.orange],
      ]),
    ],
    caption,
  );
}

export function secondaryFigure(signal: AnalysedSignal, caption: Content): Content {
  const { folded, fit } = signal;
  const dip = folded?.scan.secondary ?? folded?.scan.strongestDip;
  if (!folded || !dip) return null;
  const { periodDays } = folded.fold;
  const clearDays = Math.abs(wrapped(dip.offsetDays, periodDays)) - 0.6 * fit.durationDays;
  const halfSpanDays = clamp(clearDays, 0.7 * fit.durationDays, 3 * fit.durationDays);
  const view = { ...transitView(signal), epoch: fit.epoch + dip.offsetDays, halfSpanDays, bins: 25 };
  const { bins } = foldedPoints(signal.curve, view);
  const hours = (fit.durationDays * HOURS_PER_DAY) / 2;
  const drawing = chart("The strongest dip at another phase", (Plot) => ({
    ...axesOf(signal, view, `Hours from phase ${rounded(dip.offsetDays / periodDays)}`, domainOfBins(bins, [0])),
    marks: [
      Plot.rect([hours], { x1: -hours, x2: hours, fill: COLOURS.rule, fillOpacity: 0.5 }),
      Plot.ruleY([0], { stroke: COLOURS.faint }),
      binMarks(Plot, bins, COLOURS.ink),
    ],
  }));
  return figure("Search for a secondary eclipse", drawing, caption);
}

/** The light curve's own centroid, for a star without pixels. */
export function centroidFigure(
  signal: AnalysedSignal,
  centroid: Record<"column" | "row", Float32Array>,
  caption: Content,
): Content {
  const view = { ...transitView(signal), bins: 20, yScale: 1000 };
  const [column, row] = [centroid.column, centroid.row].map((values) => {
    const curve = lessEachTransitsDrift(signal, values, view.halfSpanDays);
    return foldedPoints(curve, view).bins;
  });
  if (column.length === 0) return null;
  const hours = (signal.fit.durationDays * HOURS_PER_DAY) / 2;
  const drawing = chart("The centroid through the transit", (Plot) => ({
    x: { label: "Hours from mid-transit", ticks: 7 },
    y: { label: "Shift (thousandths of a pixel)", ticks: 5 },
    marks: [
      Plot.rect([hours], { x1: -hours, x2: hours, fill: COLOURS.rule, fillOpacity: 0.5 }),
      Plot.line(column, { x: "x", y: "y", stroke: COLOURS.blue, marker: "dot" }),
      Plot.line(row, { x: "x", y: "y", stroke: COLOURS.orange, marker: "dot" }),
    ],
  }));
  return figure(
    "Centroid motion",
    [
      drawing,
      legend([
        ["column", COLOURS.blue],
        ["row", COLOURS.orange],
      ]),
    ],
    caption,
  );
}

function lessEachTransitsDrift(
  { curve, events }: AnalysedSignal,
  values: Float32Array,
  halfSpanDays: number,
): FlatCurve {
  const [flux, weight] = [new Float32Array(values.length), new Float32Array(values.length)];
  for (const center of events.center) {
    const [from, to] = [center - halfSpanDays, center + halfSpanDays].map((when) => firstAtOrAfter(curve.time, when));
    const third = Math.ceil((to - from) / 3);
    const [early, late] = [from, to - third].map((start) =>
      median(values.subarray(start, start + third).filter(Number.isFinite)),
    );
    for (let point = from; point < to; point++) {
      const shift = values[point] - early - ((late - early) * (point - from - third / 2)) / (to - from - third);
      if (curve.weight[point] > 0 && Number.isFinite(shift)) [flux[point], weight[point]] = [shift, 1];
    }
  }
  return { time: curve.time, flux, weight };
}
