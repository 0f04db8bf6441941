import type { Keywords } from "../formats/columns.ts";
import { RADIANS } from "./sky.ts";

export interface SkyPosition {
  raDeg: number;
  decDeg: number;
}

/** In a stamp, where the first pixel's centre is (0, 0). */
export interface PixelPosition {
  column: number;
  row: number;
}

/** The tangent projection between a stamp and the sky. */
export interface Wcs {
  toSky(pixel: PixelPosition): SkyPosition;
  toPixel(sky: SkyPosition): PixelPosition;
  arcsecPerPixel: number;
}

/** The projection of a table's column of images, numbered from 1; null where the header has none. */
export function wcsOfColumn(keywords: Keywords, column: number): Wcs | null {
  const pair = (key: string, fallback = Number.NaN): number[] =>
    [1, 2].map((axis) => keywords.number(`${axis}${key}${column}`) ?? fallback);
  const [column0, row0] = pair("CRPX").map((pixel) => pixel - 1);
  const [ra0, dec0] = pair("CRVL").map((degrees) => degrees * RADIANS);
  const steps = pair("CDLT", 1);
  const [a, b, c, d] = ["11", "12", "21", "22"].map(
    (axes, at) => RADIANS * steps[at >> 1] * (keywords.number(`${axes}PC${column}`) ?? Number(axes[0] === axes[1])),
  );
  const determinant = a * d - b * c;
  if (!determinant || !Number.isFinite(column0 + row0 + ra0 + dec0 + determinant)) return null;
  const [sin0, cos0] = [Math.sin(dec0), Math.cos(dec0)];
  return {
    arcsecPerPixel: (3600 * Math.sqrt(Math.abs(determinant))) / RADIANS,
    toSky(pixel) {
      const [x, y] = [pixel.column - column0, pixel.row - row0];
      const [east, north] = [a * x + b * y, c * x + d * y];
      const across = cos0 - north * sin0;
      return {
        raDeg: ((ra0 + Math.atan2(east, across)) / RADIANS + 360) % 360,
        decDeg: Math.atan2(sin0 + north * cos0, Math.hypot(east, across)) / RADIANS,
      };
    },
    toPixel({ raDeg, decDeg }) {
      const [ra, dec] = [raDeg * RADIANS - ra0, decDeg * RADIANS];
      const depth = sin0 * Math.sin(dec) + cos0 * Math.cos(dec) * Math.cos(ra);
      const east = (Math.cos(dec) * Math.sin(ra)) / depth;
      const north = (cos0 * Math.sin(dec) - sin0 * Math.cos(dec) * Math.cos(ra)) / depth;
      return {
        column: column0 + (d * east - b * north) / determinant,
        row: row0 + (a * north - c * east) / determinant,
      };
    },
  };
}
