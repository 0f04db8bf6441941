import type * as ObservablePlot from "@observablehq/plot";
import { requireModule } from "../base/package.ts";
import { COLOURS } from "./colours.ts";
import { type Markup, trusted } from "./html.ts";

export type Plotting = typeof ObservablePlot;

/** Widths that keep text one size in a figure that spans the page, or a half or a third of it. */
export const WIDTHS = { full: 1072, half: 524, third: 341 } as const;

/**
 * An SVG plot, which escapes its own text. The libraries load on first use. Each datum of Plot's marks costs an element,
 * so draw thousands of points with `cloud`, and put a long line through `envelope` first.
 *
 * @example
 * chart("Loss by epoch", (Plot) => ({ width: WIDTHS.half, marks: [Plot.lineY(losses)] }));
 */
export function chart(description: string, optionsFor: (Plot: Plotting) => ObservablePlot.PlotOptions): Markup {
  const Plot = requireModule("@observablehq/plot") as Plotting;
  const { DOMParser } = requireModule("linkedom") as { DOMParser: typeof globalThis.DOMParser };
  const svg = Plot.plot({
    document: new DOMParser().parseFromString("<svg/>", "image/svg+xml"),
    width: WIDTHS.half,
    height: 250,
    marginLeft: 56,
    marginTop: 26,
    marginBottom: 38,
    className: "plot",
    ariaLabel: description,
    ...optionsFor(Plot),
  });
  svg.setAttribute("role", "img");
  svg.setAttribute("font-size", "12");
  // Plot writes every digit of a coordinate.
  return trusted(svg.outerHTML.replace(/ (?:d|transform|c?[xy][12]?|width|height)="[^"]*"/g, shortened));
}

function shortened(attribute: string): string {
  return attribute.replace(/(\.\d\d)\d+/g, "$1");
}

export interface CloudStyle {
  colour?: string;
  radius?: number;
  opacity?: number;
}

/** A mark of any number of points as one path, with one dot per pixel. Give the plot both domains; it keeps inside them. */
export function cloud(
  x: ArrayLike<number>,
  y: ArrayLike<number>,
  { colour = COLOURS.faint, radius = 0.9, opacity = 1 }: CloudStyle = {},
): ObservablePlot.RenderFunction {
  return (_index, scales, _values, frame, { document }) => {
    const { width, height, marginLeft, marginRight, marginTop, marginBottom } = frame;
    const isTaken = new Uint8Array(Math.ceil(width) * Math.ceil(height));
    let dots = "";
    for (let at = 0; at < x.length; at++) {
      const column = Math.round(scales.x?.(x[at]));
      const row = Math.round(scales.y?.(y[at]));
      if (!(column >= marginLeft && column <= width - marginRight && row >= marginTop && row <= height - marginBottom))
        continue;
      const pixel = row * Math.ceil(width) + column;
      if (isTaken[pixel] === 0) dots += `M${column} ${row}h0`;
      isTaken[pixel] = 1;
    }
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    const attributes = { d: dots, stroke: colour, "stroke-width": 2 * radius, "stroke-linecap": "round", opacity };
    for (const [name, value] of Object.entries(attributes)) path.setAttribute(name, String(value));
    return path;
  };
}

/** A long series as at most `2 × runs` points: the lowest and highest of each run, so that no peak is lost. */
export function envelope(x: ArrayLike<number>, y: ArrayLike<number>, runs = 500): [number, number][] {
  const points: [number, number][] = [];
  const length = Math.ceil(x.length / runs);
  for (let start = 0; start < x.length; start += length) {
    let [low, high] = [start, start];
    for (let at = start + 1; at < Math.min(start + length, x.length); at++) {
      if (y[at] < y[low]) low = at;
      if (y[at] > y[high]) high = at;
    }
    for (const at of new Set([Math.min(low, high), Math.max(low, high)])) points.push([x[at], y[at]]);
  }
  return points;
}
