import { ExovetError } from "../../base/errors.ts";
import { rounded } from "../../base/text.ts";
import { bareId, type CatalogueStar, type NeighbourTable } from "../../lightcurve/neighbour-table.ts";
import { J2000, lengthOf, offsetBetween, type ProperMotion, type SkyOffset } from "../../lightcurve/sky.ts";
import { isJulianDate } from "../../lightcurve/time-system.ts";
import type { LightCurve, Star } from "../../lightcurve/types.ts";
import type { PixelPosition, SkyPosition } from "../../lightcurve/wcs.ts";
import { mean, sum } from "../../stats/descriptive.ts";
import { lightAt, opticsOf, usualPsf } from "../pixels/psf.ts";
import { distanceOf, type Stamp } from "../pixels/stamp.ts";

/** A star beside the target, where it stood when the target was observed. */
export interface Neighbour extends SkyOffset {
  id: string;
  magnitudeDifference: number;
  /** Its light in the aperture, over the target's. */
  light: number;
  star: Partial<Star>;
}

export interface Field {
  /** Nearest first. */
  neighbours: Neighbour[];
  /** The target's share of the aperture's light: in all, and in each sector that has pixels. */
  targetShare: number;
  targetShareBySector: Map<number | null, number>;
  /** How far from the target the table's stars reach, and how much fainter. */
  reachArcsec: number;
  depthMagnitudes: number;
}

/** A catalogue's place for the target may differ this much from the header's. */
const MATCH_ARCSEC = 2;
const FARTHEST_FIELD_ARCSEC = 600;
const REACH_PIXELS = 12;

export function fieldOf(
  table: NeighbourTable,
  curve: LightCurve,
  star: Star,
  stamps: Stamp[],
  warnings: string[],
): Field {
  const band = bandOf(curve);
  const own = findTarget(table, { ...curve, star });
  const origin = own ?? placeOf(star);
  const magnitude = own?.magnitudes?.[band] ?? star.magnitude;
  if (!origin || magnitude === null) {
    const problem = `The target is not in ${table.name}, and its file does not give its place and magnitude`;
    throw new ExovetError("input", `${problem}. Add its row to the table, with its id.`);
  }

  const middle = curve.time[curve.time.length >> 1];
  const year = isJulianDate(middle) ? 2000 + (middle - J2000) / 365.25 : table.epochYear;
  const ownMotion = own?.properMotion ?? stamps[0]?.file.properMotion ?? null;
  const ownMove = moveOf(ownMotion, year - (own ? table.epochYear : 2000));
  const others = table.stars.filter((other) => other !== own && !(own && isCopy(other, own, band)));
  const faintest = table.stars.reduce((most, { magnitudes }) => Math.max(most, magnitudes?.[band] ?? most), magnitude);
  const placed = others.map((other) => {
    const [offset, move] = [offsetBetween(origin, other), moveOf(other.properMotion, year - table.epochYear)];
    return {
      id: other.id,
      eastArcsec: offset.eastArcsec + move.eastArcsec - ownMove.eastArcsec,
      northArcsec: offset.northArcsec + move.northArcsec - ownMove.northArcsec,
      // A star that a catalogue could not measure is among its faintest.
      magnitudeDifference: (other.magnitudes?.[band] ?? faintest) - magnitude,
      star: other.star,
    };
  });
  placed.sort((a, b) => lengthOf(a) - lengthOf(b));
  if (!own) {
    const nearest = `the nearest star is ${rounded(lengthOf(placed[0]))}″ away`;
    if (lengthOf(placed[0]) > FARTHEST_FIELD_ARCSEC)
      throw new ExovetError("input", `${table.name} is of another part of the sky: ${nearest}.`);
    warnings.push(`The target is not in ${table.name} (${nearest}), so every star in it counts as a neighbour.`);
  }

  const { apertureRadius, arcsecPerPixel } = opticsOf(curve.mission);
  const reachArcsec = placed.length > 0 ? lengthOf(placed[placed.length - 1]) : 0;
  if (reachArcsec < apertureRadius * arcsecPerPixel) {
    const lists = `${table.name} lists no star beyond ${rounded(reachArcsec)}″`;
    warnings.push(`${lists}, so the rest of the aperture is taken to hold the usual stars for this part of the sky.`);
  }
  const near = placed.filter((other) => lengthOf(other) <= REACH_PIXELS * arcsecPerPixel);
  const apertures = stamps.length > 0 ? stamps.map(apertureOf) : [usualAperture(curve)];
  const lights = apertures.map((caught) => {
    const ownLight = caught({ eastArcsec: 0, northArcsec: 0 });
    return near.map((other) => (10 ** (-0.4 * other.magnitudeDifference) * caught(other)) / ownLight);
  });
  const shares = lights.map((light) => 1 / (1 + sum(light)));
  return {
    neighbours: near.map((other, at) => ({ ...other, light: mean(lights.map((light) => light[at])) })),
    targetShare: mean(shares),
    targetShareBySector: new Map(stamps.map(({ file }, at) => [file.sector, shares[at]])),
    reachArcsec,
    depthMagnitudes: faintest - magnitude,
  };
}

type Band = "kepler" | "tess";

const bandOf = ({ mission }: LightCurve): Band => (mission === "Kepler" || mission === "K2" ? "kepler" : "tess");

function placeOf({ raDeg, decDeg }: Star): SkyPosition | null {
  return raDeg === null || decDeg === null ? null : { raDeg, decDeg };
}

function moveOf(motion: ProperMotion | null, years: number): SkyOffset {
  const { raMas = 0, decMas = 0 } = motion ?? {};
  return { eastArcsec: (raMas * years) / 1000, northArcsec: (decMas * years) / 1000 };
}

/** By its id; else the star at its place that is nearest its brightness; else the one at the centre of the search. */
export function findTarget({ stars, epochYear }: NeighbourTable, curve: LightCurve): CatalogueStar | undefined {
  const [{ id, star }, band] = [curve, bandOf(curve)];
  const place = placeOf(star);
  const apart = (other: CatalogueStar): number => {
    if (!place) return other.separationArcsec ?? Infinity;
    // Headers give places for 2000, though some already hold the catalogue's later one.
    const [offset, move] = [offsetBetween(place, other), moveOf(other.properMotion, 2000 - epochYear)];
    return Math.min(
      lengthOf(offset),
      Math.hypot(offset.eastArcsec + move.eastArcsec, offset.northArcsec + move.northArcsec),
    );
  };
  const named = id && stars.find((other) => bareId(other.id) === bareId(id) && !(place && apart(other) > 60));
  if (named) return named;
  const unlike = (other: CatalogueStar): number =>
    star.magnitude === null || !other.magnitudes ? 0 : Math.abs(other.magnitudes[band] - star.magnitude);
  return stars
    .filter((other) => apart(other) <= MATCH_ARCSEC && unlike(other) < 2)
    .sort((a, b) => apart(a) + unlike(a) - apart(b) - unlike(b))
    .at(0);
}

/** The target under a second name. No catalogue resolves two stars this close. */
function isCopy(other: CatalogueStar, own: CatalogueStar, band: Band): boolean {
  const unlike = Math.abs((other.magnitudes?.[band] ?? Number.NaN) - (own.magnitudes?.[band] ?? Number.NaN));
  return lengthOf(offsetBetween(own, other)) < 0.2 && !(unlike > 0.5);
}

/** Gives the share of a star's light that an aperture catches. */
type Aperture = (star: SkyOffset) => number;

function apertureOf({ cells, psf, toPixel, file }: Stamp): Aperture {
  const stated = cells.filter(({ isInAperture }) => isInAperture);
  const { apertureRadius } = opticsOf(file.mission);
  const pixels = stated.length > 0 ? stated : cells.filter((cell) => distanceOf(cell) <= apertureRadius);
  return (star) => {
    const { column, row } = toPixel(star);
    return sum(pixels.map((pixel) => lightAt(psf, pixel.column - column, pixel.row - row)));
  };
}

/** A circle of the mission's usual size, sampled every half pixel. */
function usualAperture({ mission }: LightCurve): Aperture {
  const { apertureRadius, arcsecPerPixel } = opticsOf(mission);
  const steps = Array.from({ length: 12 }, (_, step) => (step - 5.5) / 2);
  const points = steps
    .flatMap((column) => steps.map((row): PixelPosition => ({ column, row })))
    .filter((point) => distanceOf(point) <= apertureRadius);
  const psf = usualPsf(mission);
  return (star) =>
    sum(points.map(({ column, row }) => lightAt(psf, column - lengthOf(star) / arcsecPerPixel, row))) / 4;
}
