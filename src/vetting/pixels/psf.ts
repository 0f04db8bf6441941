import { inverse, Matrix, solve } from "ml-matrix";
import type { Mission } from "../../lightcurve/types.ts";
import type { PixelPosition } from "../../lightcurve/wcs.ts";
import { clamp } from "../../stats/descriptive.ts";

/** An elliptical Moffat profile, which has a telescope's wide wings. Widths are about the full width at half height. */
export interface Psf {
  columnWidth: number;
  rowWidth: number;
  /** The correlation of the two axes. */
  tilt: number;
}

/** A point of light on a level background. */
export interface PointSource extends PixelPosition, Psf {
  flux: number;
  level: number;
}

export interface PointFit {
  source: PointSource;
  /** Over its degrees of freedom. */
  misfit: number;
  /** How the flux, column and row move with each pixel's value. */
  response: number[][];
}

const OPTICS: Record<Mission, { arcsecPerPixel: number; width: number; apertureRadius: number }> = {
  Kepler: { arcsecPerPixel: 3.98, width: 1.3, apertureRadius: 1.8 },
  K2: { arcsecPerPixel: 3.98, width: 1.5, apertureRadius: 2.5 },
  TESS: { arcsecPerPixel: 21, width: 1.6, apertureRadius: 2 },
};

/** An unnamed telescope is taken to be as blurred as TESS, which rules out the least. */
export const opticsOf = (mission: Mission | null): (typeof OPTICS)[Mission] => OPTICS[mission ?? "TESS"];

export function usualPsf(mission: Mission | null): Psf {
  const { width } = opticsOf(mission);
  return { columnWidth: width, rowWidth: width, tilt: 0 };
}

/** The share of a star's light in the pixel this far from it. */
export function lightAt({ columnWidth, rowWidth, tilt }: Psf, columns: number, rows: number): number {
  const [x, y, squeeze] = [columns / columnWidth, rows / rowWidth, 1 - tilt * tilt];
  const base = 1 + (x * x - 2 * tilt * x * y + y * y) / squeeze;
  return 2 / (Math.PI * columnWidth * rowWidth * Math.sqrt(squeeze) * base * base * base);
}

const PLACE = ["flux", "column", "row", "level"] as const;
const PLACE_AND_SHAPE = [...PLACE, "columnWidth", "rowWidth", "tilt"] as const;
const MOST_STEPS = 30;
/** In pixels from where the fit starts. */
const FARTHEST_MOVE = 2;

/** Weighted least squares, by Levenberg and Marquardt. Null where the pixels cannot fix the source. */
export function fitPoint(
  pixels: readonly PixelPosition[],
  values: ArrayLike<number>,
  weights: readonly number[],
  start: PointSource,
  free: "place" | "place and shape",
): PointFit | null {
  const names = free === "place" ? PLACE : PLACE_AND_SHAPE;
  const freedom = weights.filter((weight) => weight > 0).length - names.length;
  if (freedom < 2 || !(start.flux > 0)) return null;
  const roots = weights.map(Math.sqrt);
  const units = names.map((name) => (name === "flux" || name === "level" ? start.flux : 1));
  const residualsOf = (source: PointSource): number[] =>
    pixels.map(({ column, row }, at) => {
      const model = source.level + source.flux * lightAt(source, column - source.column, row - source.row);
      return roots[at] * (values[at] - model);
    });
  const moved = (source: PointSource, steps: number[]): PointSource => ({
    ...source,
    ...Object.fromEntries(names.map((name, at) => [name, source[name] + steps[at] * units[at]])),
  });
  const slopesOf = (source: PointSource, residuals: number[]): Matrix =>
    new Matrix(
      names.map((_, own) => {
        const nudge = names.map((_, at) => (at === own ? 1e-5 : 0));
        return residualsOf(moved(source, nudge)).map((value, at) => (residuals[at] - value) * 1e5);
      }),
    );
  const normalOf = (slopes: Matrix, damping: number): Matrix => {
    const normal = slopes.mmul(slopes.transpose());
    return normal.add(Matrix.diag(normal.diag().map((value) => damping * value + 1e-12)));
  };
  const squared = (residuals: number[]): number => residuals.reduce((total, value) => total + value * value, 0);

  let [source, residuals, damping] = [start, residualsOf(start), 0.01];
  if (!Number.isFinite(squared(residuals))) return null;
  for (let step = 0; step < MOST_STEPS; step++) {
    const slopes = slopesOf(source, residuals);
    const steps = solve(normalOf(slopes, damping), slopes.mmul(Matrix.columnVector(residuals))).to1DArray();
    const tried = withinBounds(moved(source, steps), start);
    const left = residualsOf(tried);
    const gain = 1 - squared(left) / squared(residuals);
    if (gain > 0) [source, residuals] = [tried, left];
    if (Math.abs(gain) < 1e-5) break;
    damping *= gain > 0 ? 0.2 : 10;
  }
  const slopes = slopesOf(source, residuals);
  const response = inverse(normalOf(slopes, 1e-9))
    .mmul(slopes)
    .to2DArray()
    .slice(0, 3)
    .map((line, own) => line.map((value, at) => value * roots[at] * units[own]));
  return { source, misfit: squared(residuals) / freedom, response };
}

function withinBounds(source: PointSource, start: PointSource): PointSource {
  return {
    ...source,
    flux: Math.max(source.flux, 0.01 * start.flux),
    column: clamp(source.column, start.column - FARTHEST_MOVE, start.column + FARTHEST_MOVE),
    row: clamp(source.row, start.row - FARTHEST_MOVE, start.row + FARTHEST_MOVE),
    columnWidth: clamp(source.columnWidth, 0.8, 3),
    rowWidth: clamp(source.rowWidth, 0.8, 3),
    tilt: clamp(source.tilt, -0.6, 0.6),
  };
}
