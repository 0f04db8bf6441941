import { kernel } from "../base/addon.ts";
import { ExovetError } from "../base/errors.ts";
import { type NamedBytes, readBytes, unpack } from "../formats/bytes.ts";
import { type ColumnView, decodeDoubles, decodeSingles, rescaled } from "../formats/column-view.ts";
import { FitsFile } from "../formats/fits.ts";
import { damaged } from "../formats/fits-table.ts";
import { qualityMask } from "./missions.ts";
import { NoPointsError } from "./part.ts";
import type { ReadOptions } from "./read-options.ts";
import { J2000 } from "./sky.ts";
import { missionInHeader, sectorInHeader, starInHeader } from "./star.ts";
import { starIdInHeader } from "./star-id.ts";
import { cadenceOf, isJulianDate, timeSystemInHeader } from "./time-system.ts";
import type { Mission, Star } from "./types.ts";
import { type PixelPosition, type Wcs, wcsOfColumn } from "./wcs.ts";

/** A target pixel file or a TESScut cut-out. In every image, the pixel (column, row) is at `row × width + column`. */
export interface PixelFile {
  name: string;
  /** Null for a cut-out. */
  id: string | null;
  mission: Mission | null;
  sector: number | null;
  /** `raDeg` and `decDeg` are for the year 2000; for a cut-out they are the position asked for. */
  star: Star;
  /** In mas a year, the first along the sky (with the cosine of the declination); null where unknown. */
  properMotion: { raMas: number; decMas: number } | null;
  width: number;
  height: number;
  /** BJD of each frame that passes the quality mask, in the file's order. */
  time: Float64Array;
  cadenceDays: number;
  /** One image per frame, in e-/s; NaN where a pixel was not collected. */
  flux: Float32Array;
  fluxErr: Float32Array | null;
  /** Whether the sky has been subtracted from `flux`. In a cut-out it has not. */
  isSkySubtracted: boolean;
  /** 1 for each pixel of the pipeline's aperture; null where there is none. */
  aperture: Uint8Array | null;
  /** Each frame's pointing drift in pixels; null where the file has none. */
  drift: { column: Float32Array; row: Float32Array } | null;
  wcs: Wcs | null;
  /** The CCD column and row of the pixel (0, 0). */
  ccdOrigin: PixelPosition | null;
  /** Where the star is in the stamp when it is observed, by the WCS and its proper motion. */
  targetPixel: PixelPosition | null;
}

const OPTIMAL_APERTURE_BIT = 2;
const MAS_PER_DEGREE = 3.6e6;

const selectRows = kernel<{ time: ColumnView; quality?: ColumnView; mask: number }, { rows: Uint32Array }>(
  "selectRows",
);

export async function readPixelFile(path: string, options?: Pick<ReadOptions, "quality">): Promise<PixelFile> {
  return parsePixelFile(await readBytes(path), options);
}

export function parsePixelFile(file: NamedBytes, options: Pick<ReadOptions, "quality"> = {}): PixelFile {
  return pixelsOf(new FitsFile(unpack(file), file.name), options.quality).pixels;
}

/** Also gives the table's rows that the frames are. */
export function pixelsOf(file: FitsFile, quality?: string): { pixels: PixelFile; rows: Uint32Array } {
  const { name, primary } = file;
  const table = file.firstTable();
  const { keywords } = table;
  const fluxAt = table.indexOf("FLUX");
  if (fluxAt < 0 || table.cellSizeAt(fluxAt) < 2) {
    throw new ExovetError("input", `${name} is not a target pixel file: it has no FLUX column of images.`);
  }
  const [width, height] = (keywords.text(`TDIM${fluxAt + 1}`)?.match(/\d+/g) ?? []).map(Number);
  if (width * height !== table.cellSizeAt(fluxAt)) throw damaged(name, "its images do not have their stated shape");

  const mission = missionInHeader(primary);
  const offset = (timeSystemInHeader(keywords) ?? timeSystemInHeader(primary))?.offsetDays ?? 0;
  const times = rescaled(table.viewAt(table.require("TIME")), 1, offset);
  const flags = table.has("QUALITY") ? table.viewAt(table.indexOf("QUALITY")) : undefined;
  const { rows } = selectRows({ time: times, quality: flags, mask: qualityMask(mission, quality) | 0 });
  if (rows.length === 0) throw new NoPointsError(name, "no frame has a time and passes the quality mask");
  const time = decodeDoubles(times, rows);
  const cells = (column: string, size: number): Float32Array | null => {
    const at = table.indexOf(column);
    return at >= 0 && table.cellSizeAt(at) === size ? decodeSingles(table.cellsAt(at), rows) : null;
  };

  const star = starInHeader(primary);
  // Kepler states proper motion in arcseconds a year, and TESS in milliarcseconds.
  const [raMas, decMas] = ["PMRA", "PMDEC"].map((key) => (primary.number(key) ?? 0) * (mission === "TESS" ? 1 : 1000));
  const properMotion = raMas || decMas ? { raMas, decMas } : null;
  const wcs = wcsOfColumn(keywords, fluxAt + 1);
  const [column, row] = [1, 2].map((axis) => keywords.number(`${axis}CRV${fluxAt + 1}P`));
  const [driftColumn, driftRow] = [cells("POS_CORR1", 1), cells("POS_CORR2", 1)];
  const pixels: PixelFile = {
    name,
    id: starIdInHeader(primary, mission),
    mission,
    sector: sectorInHeader(primary),
    star,
    properMotion,
    width,
    height,
    time,
    cadenceDays: cadenceOf(time),
    flux: decodeSingles(table.cellsAt(fluxAt), rows),
    fluxErr: cells("FLUX_ERR", width * height),
    isSkySubtracted: !primary.text("CREATOR")?.includes("astrocut"),
    aperture: apertureOf(file, width * height),
    drift: driftColumn?.some(Boolean) && driftRow ? { column: driftColumn, row: driftRow } : null,
    wcs,
    ccdOrigin: column !== null && row !== null ? { column, row } : null,
    targetPixel: wcs && targetPixel(wcs, star, properMotion, time[time.length >> 1]),
  };
  return { pixels, rows };
}

function apertureOf(file: FitsFile, size: number): Uint8Array | null {
  const bits = file.image("APERTURE")?.values;
  const aperture =
    bits?.length === size ? Uint8Array.from(bits, (value) => Math.sign(value & OPTIMAL_APERTURE_BIT)) : null;
  return aperture?.includes(1) ? aperture : null;
}

export function targetPixel(
  wcs: Wcs,
  star: Star,
  motion: PixelFile["properMotion"],
  bjd: number,
): PixelPosition | null {
  if (star.raDeg === null || star.decDeg === null) return null;
  const degreesPerMas = (isJulianDate(bjd) ? (bjd - J2000) / 365.25 : 0) / MAS_PER_DEGREE;
  return wcs.toPixel({
    raDeg: star.raDeg + ((motion?.raMas ?? 0) * degreesPerMas) / Math.cos((star.decDeg * Math.PI) / 180),
    decDeg: star.decDeg + (motion?.decMas ?? 0) * degreesPerMas,
  });
}
