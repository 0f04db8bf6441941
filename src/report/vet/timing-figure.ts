import { rounded } from "../../base/text.ts";
import type { VettedCandidate } from "../../base/vet-result.ts";
import { inSigmas } from "../../vetting/test.ts";
import { figure } from "../blocks.ts";
import { COLOURS } from "../colours.ts";
import type { Content } from "../html.ts";
import { chart } from "../plot.ts";
import { plainNumber, type TimeAxis } from "./axes.ts";

export function timingFigure({ timing }: VettedCandidate, axis: TimeAxis): Content {
  if (!timing) return null;
  const { transits, rmsMinutes, rmsIntervalMinutes: interval, significance, isSignificant } = timing;
  const points = transits.map(({ timeBjd, delayMinutes: y, errorMinutes: error }) => ({
    x: axis.placeOf(timeBjd),
    y,
    error,
  }));
  const isCrowded = points.length > 120;
  const drawing = chart("How early or late each transit came", (Plot) => ({
    x: { ...axis.options, ticks: axis.options.ticks ?? 6 },
    y: { label: "Late by (minutes)", ticks: 5, tickFormat: plainNumber },
    marks: [
      Plot.ruleY([0], { stroke: COLOURS.muted }),
      Plot.ruleX(points, {
        x: "x",
        y1: (own) => own.y - own.error,
        y2: (own) => own.y + own.error,
        stroke: isCrowded ? COLOURS.rule : COLOURS.faint,
      }),
      Plot.dot(points, { x: "x", y: "y", r: isCrowded ? 1.4 : 2.6, fill: COLOURS.ink }),
    ],
  }));
  const scatter = `${rounded(rmsMinutes, 2)} min RMS (${rounded(interval.low, 2)} to ${rounded(interval.high, 2)} at 95%)`;
  const finding = `${isSignificant ? "The times vary" : "The times keep to one period"} (${inSigmas(significance)})`;
  return figure("Transit times", drawing, `${finding}: ${scatter}.`);
}
