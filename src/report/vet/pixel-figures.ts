import { rounded } from "../../base/text.ts";
import type { VettedCandidate } from "../../base/vet-result.ts";
import type { SkyOffset } from "../../lightcurve/sky.ts";
import type { PixelPosition } from "../../lightcurve/wcs.ts";
import type { PixelEvidence } from "../../vetting/pixels/evidence.ts";
import { type Cell, distanceOf, type Stamp } from "../../vetting/pixels/stamp.ts";
import { figure, grid, legend } from "../blocks.ts";
import { COLOURS } from "../colours.ts";
import type { Content, Markup } from "../html.ts";
import { chart, WIDTHS } from "../plot.ts";

type Neighbour = NonNullable<VettedCandidate["neighbours"]>[number];

const SHOWN_PIXELS = 5.5;
const STAR_KEYS = [
  ["target", COLOURS.ink],
  ["the dip", COLOURS.red],
  ["possible source", COLOURS.orange],
  ["ruled out", COLOURS.muted],
] as const;

const colourOf = ({ status }: Neighbour): string => (status === "possible" ? COLOURS.orange : COLOURS.muted);
const sizeOf = ({ magnitudeDifference }: Neighbour): number => Math.min(8, Math.max(2, 7 - 0.6 * magnitudeDifference));

/** The file that shows the dip best: its usual light, the light lost in transit, and every file's place for the dip. */
export function pixelFigures(
  { differences, location }: PixelEvidence,
  candidate: VettedCandidate,
  caption: Content,
): Content {
  const best = location?.sightings.reduce((a, b) => (b.snr > a.snr ? b : a)).difference ?? differences.at(0);
  if (!best) return null;
  const { stamp, image } = best;
  const { sector } = stamp.file;
  const where = sector === null ? "" : ` in ${stamp.file.mission === "Kepler" ? "quarter" : "sector"} ${sector}`;
  return grid(3, [
    figure(
      `The star${where}`,
      pixelChart("The usual light of each pixel", stamp, stamp.light, candidate),
      "The pipeline's aperture is outlined.",
    ),
    figure("Difference image", [pixelChart("The light lost in transit", stamp, image, candidate), legend(STAR_KEYS)]),
    candidate.source
      ? figure("Centroids", centroidChart(candidate, candidate.source), caption)
      : figure("Centroids", null, caption),
  ]);
}

function pixelChart(
  description: string,
  stamp: Stamp,
  values: ArrayLike<number>,
  { source, neighbours }: VettedCandidate,
): Markup {
  const isShown = ({ column, row }: PixelPosition): boolean =>
    Math.max(Math.abs(column), Math.abs(row)) <= SHOWN_PIXELS;
  const cells = stamp.cells.map((cell, at) => ({ ...cell, value: values[at] })).filter(isShown);
  const reach = Math.max(...cells.flatMap(({ column, row }) => [Math.abs(column), Math.abs(row)])) + 0.5;
  const peak = Math.max(...cells.map(({ value }) => Math.abs(value)));
  const stars = (neighbours ?? []).map((star) => ({ ...star, ...stamp.toPixel(star) }));
  const compass = Object.entries({ N: { eastArcsec: 0, northArcsec: 1 }, E: { eastArcsec: 1, northArcsec: 0 } }).map(
    ([label, offset]) => {
      const step = stamp.toPixel(offset);
      return {
        label,
        column: (0.9 * reach * step.column) / distanceOf(step),
        row: (0.9 * reach * step.row) / distanceOf(step),
      };
    },
  );
  const edges = {
    x1: ({ column }: Cell) => column - 0.5,
    x2: ({ column }: Cell) => column + 0.5,
    y1: ({ row }: Cell) => row - 0.5,
    y2: ({ row }: Cell) => row + 0.5,
  };
  const place = { x: "column", y: "row", clip: true };
  return chart(description, (Plot) => ({
    width: WIDTHS.third,
    height: 330,
    marginLeft: 40,
    marginRight: 35,
    x: { domain: [-reach, reach], label: "Columns from the target", ticks: 5 },
    y: { domain: [-reach, reach], label: "Rows", ticks: 5 },
    color: {
      type: "linear",
      domain: [-peak, 0, peak],
      range: [COLOURS.purple, "#ffffff", "#2f8fd6"],
      interpolate: "rgb",
    },
    r: { type: "identity" },
    marks: [
      Plot.rect(cells, { ...edges, fill: "value", stroke: COLOURS.rule, strokeWidth: 0.5 }),
      Plot.rect(
        cells.filter(({ isInAperture }) => isInAperture),
        { ...edges, stroke: COLOURS.muted, strokeWidth: 0.8 },
      ),
      Plot.frame({ stroke: COLOURS.faint }),
      Plot.text(compass, { ...place, text: "label", fill: COLOURS.muted }),
      Plot.dot(stars, { ...place, r: sizeOf, fill: colourOf, stroke: "white" }),
      Plot.dot([{ column: 0, row: 0 }], {
        ...place,
        symbol: "star",
        r: 6,
        fill: COLOURS.ink,
        stroke: "white",
        strokeWidth: 0.7,
      }),
      (source &&
        values !== stamp.light &&
        Plot.dot([stamp.toPixel(source)], {
          ...place,
          symbol: "times",
          r: 7,
          stroke: COLOURS.red,
          strokeWidth: 2.5,
        })) ||
        null,
    ],
  }));
}

function centroidChart({ neighbours }: VettedCandidate, source: NonNullable<VettedCandidate["source"]>): Markup {
  const reach = 1.3 * source.exclusionRadiusArcsec;
  const ring = Array.from(
    { length: 61 },
    (_, step): SkyOffset => ({
      eastArcsec: source.eastArcsec + 3 * source.errorArcsec * Math.cos((step * Math.PI) / 30),
      northArcsec: source.northArcsec + 3 * source.errorArcsec * Math.sin((step * Math.PI) / 30),
    }),
  );
  const place = { x: "eastArcsec", y: "northArcsec", clip: true };
  return chart(`The dip lies ${rounded(source.offsetArcsec, 2)} arcseconds from the target`, (Plot) => ({
    width: WIDTHS.third,
    height: 330,
    marginLeft: 40,
    marginRight: 35,
    x: { domain: [reach, -reach], label: "East (arcsec)", ticks: 5 },
    y: { domain: [-reach, reach], label: "North (arcsec)", ticks: 5 },
    r: { type: "identity" },
    marks: [
      Plot.frame({ stroke: COLOURS.faint }),
      Plot.line(ring, { ...place, stroke: COLOURS.red, fill: COLOURS.red, fillOpacity: 0.07 }),
      Plot.text(["3σ"], { x: ring[15].eastArcsec, y: ring[15].northArcsec, dy: -8, fill: COLOURS.red }),
      Plot.dot(neighbours ?? [], { ...place, r: sizeOf, fill: colourOf }),
      Plot.dot([{ eastArcsec: 0, northArcsec: 0 }], { ...place, symbol: "star", r: 7, fill: COLOURS.ink }),
      Plot.dot(source.files, { ...place, symbol: "plus", r: 4, stroke: COLOURS.blue }),
      Plot.dot([source], { ...place, symbol: "times", r: 7, stroke: COLOURS.red, strokeWidth: 2.5 }),
    ],
  }));
}
