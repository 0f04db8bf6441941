import { counted } from "../base/text.ts";
import { ArrayTable } from "../formats/array-table.ts";
import type { FitsFile } from "../formats/fits.ts";
import { median, quantiles } from "../stats/descriptive.ts";
import type { Recipe } from "./part.ts";
import { type PixelFile, pixelsOf } from "./pixels.ts";

const SAMPLE_FRAMES = 51;
const MOST_SKY_PIXELS = 200;
const APERTURE_RADIUS_PIXELS = 2.5;

/** A pixel file's light curve: the sum over its aperture, or over one chosen here, less the sky. */
export function photometryRecipe(file: FitsFile, quality: string | undefined): Recipe {
  // Flagged frames are summed too, since the light curve notes its momentum dumps before it drops them.
  const { pixels, rows } = pixelsOf(file, "none");
  const frames = file.firstTable();
  const typical = medianImage(pixels);
  const stated =
    pixels.aperture && indexesWhere(typical, (value, at) => pixels.aperture?.[at] === 1 && !Number.isNaN(value));
  const aperture = stated ?? chooseAperture(pixels, typical);
  const sky = pixels.isSkySubtracted ? [] : skyPixels(typical, aperture);
  const times = frames.numbers("TIME");
  const flags = frames.optionalNumbers("QUALITY");
  const columns = new Map<string, Float64Array>([
    ["TIME", Float64Array.from(rows, (row) => times[row])],
    ...Object.entries(sumFrames(pixels, aperture, sky)),
    ["quality", Float64Array.from(rows, (row) => flags?.[row] ?? 0)],
  ]);
  const chosen = `${file.name} has no aperture, so its light curve is the sum of ${counted(aperture.length, "pixel")} at the target.`;
  return {
    product: stated ? "target pixels" : "cut-out",
    table: new ArrayTable(file.name, columns, frames.keywords),
    flux: "sap_flux",
    fluxKind: "flux",
    background: sky.length > 0 ? "sap_bkg" : [],
    rank: 3,
    pixels: pixelsOf(file, quality).pixels,
    warnings: stated ? [] : [chosen],
  };
}

function indexesWhere(image: number[], passes: (value: number, at: number) => boolean): number[] {
  return image.flatMap((value, at) => (passes(value, at) ? at : []));
}

function medianImage({ flux, time, width, height }: PixelFile): number[] {
  const size = width * height;
  const count = Math.min(SAMPLE_FRAMES, time.length);
  const starts = Array.from({ length: count }, (_, sample) => size * Math.floor((sample * time.length) / count));
  return Array.from({ length: size }, (_, at) =>
    median(starts.map((start) => flux[start + at]).filter(Number.isFinite)),
  );
}

/** The pixel under the target, and those near it that stand well above the sky. */
function chooseAperture({ width, height, targetPixel }: PixelFile, typical: number[]): number[] {
  const { column, row } = targetPixel ?? { column: (width - 1) / 2, row: (height - 1) / 2 };
  const distance = (at: number): number => Math.hypot((at % width) - column, Math.floor(at / width) - row);
  const [low, sky] = quantiles(typical.filter(Number.isFinite), [0.05, 0.25]);
  const core = indexesWhere(typical, (value, at) => distance(at) <= 1 && !Number.isNaN(value));
  const peak = Math.max(...core.map((at) => typical[at]));
  // Pixels well above the target's own peak belong to a brighter neighbour.
  const isTargets = (value: number): boolean =>
    value - sky > Math.max(3 * (sky - low), 0.03 * (peak - sky)) && value <= peak;
  const bright = indexesWhere(typical, (value, at) => distance(at) <= APERTURE_RADIUS_PIXELS && isTargets(value));
  return [...new Set([...core, ...bright])];
}

/** The darker half of the pixels outside the aperture, thinned in a large cut-out. */
function skyPixels(typical: number[], aperture: number[]): number[] {
  const outside = indexesWhere(typical, (value, at) => !aperture.includes(at) && !Number.isNaN(value));
  const dark = outside.sort((a, b) => typical[a] - typical[b]).slice(0, Math.ceil(outside.length / 2));
  return dark.filter((_, at) => at % Math.ceil(dark.length / MOST_SKY_PIXELS) === 0);
}

function sumFrames(
  { flux, fluxErr, time, width, height }: PixelFile,
  aperture: number[],
  sky: number[],
): Record<string, Float64Array> {
  const [total, error, background, column, row] = Array.from({ length: 5 }, () => new Float64Array(time.length));
  const skyValues = new Float64Array(sky.length);
  for (let frame = 0; frame < time.length; frame++) {
    const start = frame * width * height;
    for (let at = 0; at < sky.length; at++) skyValues[at] = flux[start + sky[at]];
    const level = sky.length > 0 ? median(skyValues) : 0;
    for (const at of aperture) {
      const light = flux[start + at] - level;
      total[frame] += light;
      column[frame] += light * (at % width);
      row[frame] += light * Math.floor(at / width);
      error[frame] += (fluxErr?.[start + at] ?? 0) ** 2;
    }
    // TESScut fills the frames that it lacks with zeros.
    if (total[frame] === 0) total[frame] = Number.NaN;
    column[frame] /= total[frame];
    row[frame] /= total[frame];
    error[frame] = Math.sqrt(error[frame]);
    background[frame] = level * aperture.length;
  }
  return { sap_flux: total, sap_flux_err: error, sap_bkg: background, mom_centr1: column, mom_centr2: row };
}
