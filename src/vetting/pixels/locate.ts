import { EigenvalueDecomposition, inverse, Matrix } from "ml-matrix";
import { lengthOf, type SkyOffset } from "../../lightcurve/sky.ts";
import { mean } from "../../stats/descriptive.ts";
import { type Difference, sumOver } from "./difference.ts";
import { fitPoint, lightAt, type PointSource, usualPsf } from "./psf.ts";
import { distanceOf, FIT_RADIUS_PIXELS, type Stamp } from "./stamp.ts";

/** Where a dip's light is lost, from the target. The covariance is of east and north, in arcsec². */
export interface Place extends SkyOffset {
  covariance: Matrix;
}

/** One file's. Its covariance holds only the noise. */
export interface Sighting extends Place {
  difference: Difference;
  snr: number;
}

export interface Location extends Place {
  sightings: Sighting[];
  /** How far the dip is from the target. */
  sigmas: number;
}

const LEAST_SNR = 4;
/** What more transits do not shrink, in pixels: the fit of a simple profile, and the map from sky to pixels alone. */
const PROFILE_FLOOR = 0.08;
const CATALOGUE_FLOOR = 0.2;
/** How far the real profile strays from the fitted one, as a share of its peak. */
const PROFILE_ERROR = 0.04;

const AT_TARGET = { column: 0, row: 0 };
const vectorOf = ({ eastArcsec, northArcsec }: SkyOffset): Matrix => Matrix.columnVector([eastArcsec, northArcsec]);
const minus = (a: SkyOffset, b: SkyOffset): SkyOffset => ({
  eastArcsec: a.eastArcsec - b.eastArcsec,
  northArcsec: a.northArcsec - b.northArcsec,
});
const outer = (offset: SkyOffset): Matrix => vectorOf(offset).mmul(vectorOf(offset).transpose());

/** Along the least certain direction. */
export function errorOf({ covariance }: Place): number {
  return Math.sqrt(Math.max(...new EigenvalueDecomposition(covariance, { assumeSymmetric: true }).realEigenvalues));
}

/** Gives how many σ a star lies from the dip. */
export function sigmasFrom(place: Place): (star: SkyOffset) => number {
  const [[ee, en], [, nn]] = inverse(place.covariance).to2DArray();
  return (star) => {
    const [east, north] = [place.eastArcsec - star.eastArcsec, place.northArcsec - star.northArcsec];
    return Math.sqrt(ee * east ** 2 + 2 * en * east * north + nn * north ** 2);
  };
}

export const exclusionRadiusOf = (place: Place): number => lengthOf(place) + 3 * errorOf(place);

/** The files together, by inverse variance. Null where none shows the dip clearly enough to place it. */
export function locate(differences: Difference[]): Location | null {
  const sightings = differences.flatMap((difference) =>
    difference.stamp.isSaturated ? [] : (sight(difference) ?? []),
  );
  if (sightings.length === 0) return null;
  // The catalogue and the image each say where the target is. The map may be off or the image a blend, so the target
  // may be anywhere between them: the test takes the likeliest place, and the limits allow for them all.
  const sigmas = [0, 0.25, 0.5, 0.75, 1].map((share) => {
    const moved = sightings.map((own) => ({ ...own, ...minus(own, towardCenter(own.difference.stamp, share - 0.5)) }));
    const floors = sightings.map(({ difference }) => floorOf(difference.stamp, share));
    const ofMap = mean(
      sightings.map(({ difference: { stamp } }) => (share * distanceOf(stamp.center ?? AT_TARGET)) / stamp.mapError),
    );
    return Math.hypot(ofMap, sigmasFrom(combined(moved, floors))({ eastArcsec: 0, northArcsec: 0 }));
  });
  const floors = sightings.map(({ difference: { stamp } }) => floorOf(stamp, 0.5).add(outer(towardCenter(stamp, 0.3))));
  return { ...combined(sightings, floors), sightings, sigmas: Math.min(...sigmas) };
}

function combined(sightings: Place[], floors: Matrix[]): Place {
  const weights = sightings.map(({ covariance }, at) => inverse(Matrix.add(covariance, floors[at])));
  const total = (terms: Matrix[]): Matrix =>
    terms.reduce((sum, term) => sum.add(term), Matrix.zeros(2, terms[0].columns));
  const shares = weights.map((weight) => inverse(total(weights)).mmul(weight));
  const [eastArcsec, northArcsec] = total(sightings.map((own, at) => shares[at].mmul(vectorOf(own)))).to1DArray();
  const noise = total(sightings.map(({ covariance }, at) => shares[at].mmul(covariance).mmul(shares[at].transpose())));
  // Every file sees the same neighbours and much the same optics, so the floor is averaged but does not shrink.
  const floor = total(floors.map((own, at) => Matrix.mul(own, shares[at].trace() / 2)));
  const middle = { eastArcsec, northArcsec };
  const disagreement = mean(
    sightings.map((own, at) => sigmasFrom({ ...own, covariance: inverse(weights[at]) })(middle) ** 2),
  );
  const widening = Math.max(1, (disagreement * sightings.length) / (2 * Math.max(1, sightings.length - 1)));
  return { ...middle, covariance: noise.add(floor).mul(widening) };
}

/** A share of the way from the target's catalogued place to the centre of its light. */
function towardCenter({ center, toSky }: Stamp, share: number): SkyOffset {
  return toSky({ column: share * (center?.column ?? 0), row: share * (center?.row ?? 0) });
}

/** For a target that share of the way along. Where the two ends agree, the map is known to be good. */
function floorOf({ center, toSky }: Stamp, share: number): Matrix {
  const ofMap = center ? (1 - share) * Math.min(CATALOGUE_FLOOR, distanceOf(center) / 2) : CATALOGUE_FLOOR;
  return Matrix.eye(2, 2, (Math.hypot(PROFILE_FLOOR, ofMap) * lengthOf(toSky({ column: 1, row: 0 }))) ** 2);
}

function sight(difference: Difference): Sighting | null {
  const { stamp, image, blanks } = difference;
  const { cells } = stamp;
  const variances = cells.map((_, cell) => mean(blanks.map((blank) => blank[cell] ** 2)) + 1e-12);
  const start = brightestPoint(difference, variances);
  const modelVariance = (PROFILE_ERROR * start.flux * lightAt(start, 0, 0)) ** 2;
  const weights = cells.map(({ column, row }, cell) => {
    const isNear = distanceOf({ column: column - start.column, row: row - start.row }) <= FIT_RADIUS_PIXELS;
    return isNear ? 1 / (variances[cell] + modelVariance) : 0;
  });
  // A blend widens the star's own image, but not the dip's.
  const [fit] = [stamp.psf, usualPsf(stamp.file.mission)]
    .flatMap(
      ({ columnWidth, rowWidth, tilt }) =>
        fitPoint(cells, image, weights, { ...start, columnWidth, rowWidth, tilt }, "place") ?? [],
    )
    .sort((a, b) => a.misfit - b.misfit);
  if (!fit) return null;
  const [ofFlux, ofColumn, ofRow] = fit.response;
  const snr = fit.source.flux / sumOver(difference, ofFlux).error;
  if (!(snr >= LEAST_SNR)) return null;

  const moves = ofColumn.map((column, cell) => stamp.toSky({ column, row: ofRow[cell] }));
  const varianceAlong = (east: number, north: number): number =>
    sumOver(
      difference,
      moves.map(({ eastArcsec, northArcsec }) => east * eastArcsec + north * northArcsec),
    ).error ** 2;
  const cross = (varianceAlong(1, 1) - varianceAlong(1, -1)) / 4;
  const covariance = new Matrix([
    [varianceAlong(1, 0), cross],
    [cross, varianceAlong(0, 1)],
  ]);
  // A faint source is drawn toward peaks of the noise, which the errors of a straight-line fit leave out.
  covariance.mul(Math.max(1, fit.misfit) * (1 + (LEAST_SNR / snr) ** 2));
  return { ...minus(stamp.toSky(fit.source), towardCenter(stamp, 0.5)), covariance, difference, snr };
}

/** The cell at which a point of light explains the most of the image. */
function brightestPoint({ stamp: { cells, psf }, image }: Difference, variances: number[]): PointSource {
  const tried = cells.map(({ column, row }) => {
    let [match, power] = [0, 0];
    cells.forEach((cell, at) => {
      const light = lightAt(psf, cell.column - column, cell.row - row);
      match += (light * image[at]) / variances[at];
      power += (light * light) / variances[at];
    });
    return { source: { ...psf, column, row, flux: match / power, level: 0 }, snr: match / Math.sqrt(power) };
  });
  return tried.reduce((a, b) => (b.snr > a.snr ? b : a)).source;
}
