import type { Analysis } from "../../pipeline/analyse.ts";
import { searchNearGiven } from "../../pipeline/nearby-periods.ts";
import { figure, legend } from "../blocks.ts";
import { COLOURS, seriesColour } from "../colours.ts";
import type { Content } from "../html.ts";
import { chart, cloud, envelope, WIDTHS } from "../plot.ts";
import { domainOf, fluxUnitFor, plainNumber, timeAxisOf } from "./axes.ts";

const MOST_TICKS = 150;

export const nameOf = ({ result }: Analysis, index: number): string =>
  result.candidates[index].name ?? `Signal ${index + 1}`;

export function lightCurveFigures(analysis: Analysis): Content {
  const { lightCurve, detrended, signals } = analysis;
  const { time, flux, weight } = detrended.curve;
  const axis = timeAxisOf(time, lightCurve.timeSystem.offsetDays);
  const x = time.map(axis.placeOf);
  const deepest = Math.max(0, ...signals.map(({ fit }) => fit.depth));
  const draw = (description: string, values: Float32Array, trend: Float32Array | null) => {
    const [low, high] = domainOf(values, [-1.15 * deepest]);
    const { label, scale } = fluxUnitFor((high - low) / 2);
    const scaled = (series: Float32Array): Float32Array => series.map((value) => value * scale);
    const ticks = signals.map(({ events: { center } }, index) =>
      cloud(
        center.map(axis.placeOf),
        center.map(() => scale * (high - (0.02 + 0.035 * index) * (high - low))),
        {
          colour: seriesColour(index),
          radius: center.length > MOST_TICKS ? 1 : 3,
        },
      ),
    );
    return chart(description, (Plot) => ({
      width: WIDTHS.full,
      height: 200,
      x: axis.options,
      y: { domain: [low * scale, high * scale], label: `Flux (${label})`, ticks: 5, tickFormat: plainNumber },
      marks: [
        cloud(x, scaled(values)),
        trend ? cloud(x, scaled(trend), { colour: COLOURS.ink, radius: 0.8 }) : ticks,
        Plot.ruleX(axis.breaks, { stroke: COLOURS.muted, strokeDasharray: "2 4" }),
      ],
    }));
  };
  const [raw, trend] = [lightCurve.flux, detrended.trend].map((series) => series.map((value) => value - 1));
  const flat = flux.map((value, point) => (weight[point] > 0 ? value : Number.NaN));
  const keys = legend(signals.map((_, index) => [nameOf(analysis, index), seriesColour(index)]));
  const cut = axis.breaks.length > 0 && " Dashed lines stand for long gaps.";
  return [
    figure("Light curve", draw("The light curve and its trend", raw, trend), [
      "The dark line is the trend that is taken out.",
      cut,
    ]),
    figure("Detrended", [draw("The detrended light curve", flat, null), keys]),
  ];
}

export function periodogramFigure(analysis: Analysis): Content {
  const periodogram = analysis.periodogram ?? searchNearGiven(analysis);
  if (!periodogram || periodogram.periodDays.length < 2) return null;
  const points = envelope(periodogram.periodDays, periodogram.snr, 900);
  const ends = [points[0][0], points[points.length - 1][0]];
  const [shortest, longest] = [Math.min(...ends), Math.max(...ends)];
  const periods = analysis.signals.flatMap(({ fit: { periodDays } }, index) =>
    periodDays && periodDays >= shortest && periodDays <= longest ? { periodDays, colour: seriesColour(index) } : [],
  );
  const ticks = [0.1, 1, 10, 100, 1000].flatMap((decade) => [1, 2, 3, 5].map((step) => step * decade));
  const drawing = chart("The strength of a dip at each trial period", (Plot) => ({
    width: WIDTHS.full,
    height: 170,
    x: {
      type: "log",
      label: "Period (days)",
      ticks: ticks.filter((days) => days >= shortest && days <= longest),
      tickFormat: plainNumber,
    },
    y: { label: "SNR", zero: true, ticks: 4 },
    marks: [
      Plot.ruleX(periods, { x: "periodDays", stroke: "colour", strokeWidth: 7, strokeOpacity: 0.3 }),
      Plot.line(points, { stroke: COLOURS.ink, strokeWidth: 0.8 }),
    ],
  }));
  const caption = analysis.periodogram
    ? "The search's first pass. Weaker signals show only once the stronger ones are masked."
    : "Periods round the given one, which should be the highest peak.";
  return figure("Periodogram", drawing, caption);
}
