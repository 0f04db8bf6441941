import { ExovetError } from "../../base/errors.ts";
import { type PixelFile, targetPixel } from "../../lightcurve/pixels.ts";
import { lengthOf, offsetBetween, type ProperMotion, type SkyOffset } from "../../lightcurve/sky.ts";
import { catalogueOf } from "../../lightcurve/star-id.ts";
import type { LightCurve, Mission, Star } from "../../lightcurve/types.ts";
import type { PixelPosition } from "../../lightcurve/wcs.ts";
import { median, quantiles } from "../../stats/descriptive.ts";
import { isSaturated } from "../flux/centroid.ts";
import { fitPoint, lightAt, type Psf, usualPsf } from "./psf.ts";

/** A pixel near the target. Its column and row are from the target's catalogued place. */
export interface Cell extends PixelPosition {
  /** In the file's images. */
  index: number;
  isInAperture: boolean;
}

/** The part of a pixel file round the target, and what it shows whatever the signal. */
export interface Stamp {
  file: PixelFile;
  cells: Cell[];
  /** The frames that have every cell, in order of time. */
  frames: number[];
  time: Float64Array;
  /** Each cell's usual light, less the sky. */
  light: number[];
  psf: Psf;
  /** Where the target's light is centred; null where another star outshines it. */
  center: PixelPosition | null;
  /** Of the target's catalogued place, in pixels. */
  mapError: number;
  isSaturated: boolean;
  toSky(pixel: PixelPosition): SkyOffset;
  toPixel(offset: SkyOffset): PixelPosition;
}

const REACH_PIXELS = 8;
/** Two catalogues may place one star this far apart, by its motion. */
const FARTHEST_NAMESAKE_ARCSEC = 300;
const SAMPLE_FRAMES = 41;
/** A fit's reach: wide enough for the wings, and no wider, because of neighbours. */
export const FIT_RADIUS_PIXELS = 3;
/** In pixels. In a cut-out, a star of unknown motion may have gone far since 2000. */
const MAP_ERROR = 0.25;
const MOVED_MAP_ERROR = 1;
const FARTHEST_CENTER_ERRORS = 2.4;
/** In e-/s, a little under what fills a pixel. */
const FULL_WELL: Record<Mission, number> = { Kepler: 140_000, K2: 140_000, TESS: 85_000 };

export const distanceOf = ({ column, row }: PixelPosition): number => Math.hypot(column, row);

function areApart(...stars: Star[]): boolean {
  const [first, second] = stars.flatMap(({ raDeg, decDeg }) =>
    raDeg === null || decDeg === null ? [] : { raDeg, decDeg },
  );
  return second !== undefined && lengthOf(offsetBetween(first, second)) > FARTHEST_NAMESAKE_ARCSEC;
}

/**
 * Null for a file that does not say where on the sky it is. One of another star is refused.
 * `motion` is the target's by a catalogue, for a file that has none of its own.
 */
export function stampOf(file: PixelFile, curve: LightCurve, motion: ProperMotion | null): Stamp | null {
  const { wcs, width, height, flux, mission } = file;
  const isCutOut = !file.isSkySubtracted;
  // A cut-out is centred where someone asked, which need not be on the star.
  const star = isCutOut && curve.star.raDeg !== null ? curve.star : file.star;
  const target = wcs && targetPixel(wcs, star, file.properMotion ?? motion, file.time[file.time.length >> 1]);
  const isOnStamp = ({ column, row }: PixelPosition): boolean =>
    column > -1 && row > -1 && column < width && row < height;
  const isNamedOther =
    catalogueOf(file.id) !== null && catalogueOf(file.id) === catalogueOf(curve.id) && file.id !== curve.id;
  const isOther = isNamedOther || (!isCutOut && areApart(file.star, curve.star));
  if (isOther || (target && !isOnStamp(target))) {
    const shows = isOther ? `is of ${file.id ?? "another star"}, not of` : "does not hold";
    throw new ExovetError(
      "input",
      `${file.name} ${shows} ${curve.id ?? "the light curve's star"}. Give its own pixels.`,
    );
  }
  if (!wcs || !target) return null;

  const size = width * height;
  const samples = Array.from({ length: SAMPLE_FRAMES }, (_, at) => Math.floor((at * file.time.length) / SAMPLE_FRAMES));
  const usualOf = (index: number): number => median(samples.map((frame) => flux[frame * size + index]).filter(Boolean));
  const cells = Array.from({ length: size }, (_, index) => ({
    index,
    column: (index % width) - target.column,
    row: Math.floor(index / width) - target.row,
    isInAperture: file.aperture?.[index] === 1,
  })).filter((cell) => distanceOf(cell) <= REACH_PIXELS && Number.isFinite(usualOf(cell.index)));
  const usual = cells.map(({ index }) => usualOf(index));
  const [sky] = file.isSkySubtracted ? [0] : quantiles(usual, [0.15]);
  const light = usual.map((value) => value - sky);
  const frames = wholeFrames(file, cells);
  const isNear = cells.map((cell) => distanceOf(cell) <= FIT_RADIUS_PIXELS);
  const peak = Math.max(...usual.filter((_, at) => isNear[at]));

  const mapError = isCutOut && !motion ? MOVED_MAP_ERROR : MAP_ERROR;

  const origin = wcs.toSky(target);
  const [right, up] = [
    { ...target, column: target.column + 1 },
    { ...target, row: target.row + 1 },
  ].map((pixel) => offsetBetween(origin, wcs.toSky(pixel)));
  const area = right.eastArcsec * up.northArcsec - up.eastArcsec * right.northArcsec;
  return {
    file: { ...file, fluxErr: null },
    cells,
    frames,
    time: Float64Array.from(frames, (frame) => file.time[frame]),
    light,
    ...fitTarget(cells, light, isNear, usualPsf(mission), FARTHEST_CENTER_ERRORS * mapError),
    mapError,
    isSaturated: isSaturated(file) || (mission !== null && peak > FULL_WELL[mission]),
    toSky: ({ column, row }) => ({
      eastArcsec: column * right.eastArcsec + row * up.eastArcsec,
      northArcsec: column * right.northArcsec + row * up.northArcsec,
    }),
    toPixel: ({ eastArcsec, northArcsec }) => ({
      column: (eastArcsec * up.northArcsec - northArcsec * up.eastArcsec) / area,
      row: (northArcsec * right.eastArcsec - eastArcsec * right.northArcsec) / area,
    }),
  };
}

function wholeFrames({ time, flux, width, height }: PixelFile, cells: Cell[]): number[] {
  const indexes = Int32Array.from(cells, ({ index }) => index);
  const frames: number[] = [];
  let latest = Number.NEGATIVE_INFINITY;
  for (let frame = 0; frame < time.length; frame++) {
    let total = 0;
    for (let at = 0; at < indexes.length; at++) total += flux[frame * width * height + indexes[at]];
    // TESScut fills the frames that it lacks with zeros.
    if (!Number.isFinite(total) || total === 0 || time[frame] <= latest) continue;
    frames.push(frame);
    latest = time[frame];
  }
  return frames;
}

function fitTarget(
  cells: Cell[],
  light: number[],
  isNear: boolean[],
  psf: Psf,
  farthest: number,
): Pick<Stamp, "psf" | "center"> {
  const flux = Math.max(...light.filter((_, at) => distanceOf(cells[at]) <= 1)) / lightAt(psf, 0.3, 0.3);
  const start = { ...psf, flux, column: 0, row: 0, level: 0 };
  const source = fitPoint(cells, light, isNear.map(Number), start, "place and shape")?.source;
  return source && distanceOf(source) <= farthest ? { psf: source, center: source } : { psf, center: null };
}
