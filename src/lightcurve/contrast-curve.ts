import { ExovetError } from "../base/errors.ts";
import type { NamedBytes } from "../formats/bytes.ts";
import { parseTable, type Table } from "../formats/table.ts";

/** How much fainter than the target a star could be and still have been seen, by rising separation. */
export interface ContrastCurve {
  name: string;
  points: { separationArcsec: number; magnitudes: number }[];
}

const SEPARATION = /sep|arcsec|radius|rho|dist|^(?:r|mas)$/i;
const CONTRAST = /mag|contrast|delta|Δ|limit|^dm$/i;
const WIDEST_ARCSEC = 60;
const DEEPEST_MAGNITUDES = 25;
const MOST_POINTS = 100_000;

/** Reads a high-resolution image's limits, as ExoFOP holds them: separation in arcseconds, then magnitudes. */
export async function parseContrastCurve(file: NamedBytes): Promise<ContrastCurve> {
  const table = await parseTable(file);
  const { name } = table;
  const refusal = (problem: string): ExovetError =>
    new ExovetError("input", `${name} ${problem}. Give separations in arcseconds, then differences in magnitudes.`);
  if (table.rowCount > MOST_POINTS)
    throw new ExovetError("limit", `${name} is past the limit of ${MOST_POINTS} points in a contrast curve.`);
  const columns = columnsOf(table);
  if (!columns)
    throw refusal(`has no columns of separation and contrast among ${table.columns.slice(0, 8).join(", ")}`);

  const [separations, contrasts] = columns.map((column) => table.numbersAt(column));
  const inMas = /(?<![a-z])mas(?![a-z])/i.test(`${table.columns[columns[0]]} ${table.unitAt(columns[0])}`);
  // Some instruments write the differences as negative.
  const points = Array.from(separations, (separation, row) => ({
    separationArcsec: inMas ? separation / 1000 : separation,
    magnitudes: Math.abs(contrasts[row]),
  }))
    .filter(({ separationArcsec, magnitudes }) => Number.isFinite(separationArcsec + magnitudes))
    .sort((a, b) => a.separationArcsec - b.separationArcsec);
  if (points.length < 2) throw refusal("has under two points");
  if (points[0].separationArcsec < 0 || points[points.length - 1].separationArcsec > WIDEST_ARCSEC)
    throw refusal(`has separations outside 0 to ${WIDEST_ARCSEC} arcseconds`);
  if (points.some(({ magnitudes }) => magnitudes > DEEPEST_MAGNITUDES))
    throw refusal(`has contrasts above ${DEEPEST_MAGNITUDES} magnitudes`);
  if (points.every(({ magnitudes }) => magnitudes <= 1)) throw refusal("seems to hold ratios of light");
  return { name, points };
}

function columnsOf({ columns, hasHeader }: Table): [separation: number, contrast: number] | null {
  const separation = columns.findIndex((column) => SEPARATION.test(column));
  const contrast = columns.findIndex((column, at) => at !== separation && CONTRAST.test(column));
  if (separation >= 0 && contrast >= 0) return [separation, contrast];
  return !hasHeader && columns.length >= 2 ? [0, 1] : null;
}
