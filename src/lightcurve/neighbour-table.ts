import { ExovetError } from "../base/errors.ts";
import type { NamedBytes } from "../formats/bytes.ts";
import { parseTable, type Table } from "../formats/table.ts";
import { STAR_COLUMNS } from "./catalog-columns.ts";
import type { ProperMotion } from "./sky.ts";
import { tidyStarId } from "./star-id.ts";
import { starReader } from "./star-table.ts";
import type { Star } from "./types.ts";
import type { SkyPosition } from "./wcs.ts";

export interface CatalogueStar extends SkyPosition {
  id: string;
  properMotion: ProperMotion | null;
  /** Estimated from whichever bands the table has; null where it has none for this star. */
  magnitudes: { tess: number; kepler: number } | null;
  /** From the centre of the search that made the table, where it says. */
  separationArcsec: number | null;
  star: Partial<Star>;
}

/** The stars round a target, which may be among them. */
export interface NeighbourTable {
  name: string;
  /** The year that the positions are for. */
  epochYear: number;
  stars: CatalogueStar[];
}

const MOST_STARS = 200_000;
const GAIA_DR3_YEAR = 2016;
const GAIA_IDS = ["source_id", "designation", "source"];
const IDS = ["tic_id", "tic", "id", "kepid", "kic", "epic", ...GAIA_IDS, "star_id", "name", "star"];
const BANDS = {
  tess: ["tmag", "tess_mag"],
  kepler: ["kepmag", "kp"],
  gaia: ["phot_g_mean_mag", "gaiamag", "gaia_mag", "gmag"],
  gaiaRed: ["phot_rp_mean_mag", "gaiarp", "rpmag"],
  visual: ["vmag", "v"],
  infrared: ["jmag", "j"],
  unnamed: ["mag", "magnitude"],
};

type Bands = Record<keyof typeof BANDS, number>;

/** Reads a cone search of Gaia or of the TIC, or one's own list with ra, dec and a magnitude. */
export async function parseNeighbourTable(file: NamedBytes): Promise<NeighbourTable> {
  const table = await parseTable(file);
  const { name } = table;
  if (table.rowCount > MOST_STARS) {
    const advice = "Search a smaller cone: 3 arcminutes is enough for TESS.";
    throw new ExovetError("limit", `${name} is past the limit of ${MOST_STARS} neighbours. ${advice}`);
  }
  for (const axis of [STAR_COLUMNS.raDeg, STAR_COLUMNS.decDeg]) table.require(axis.toReversed());
  table.require(Object.values(BANDS).flat());
  const starAt = starReader(table, true);
  const ids = table.optionalStrings(IDS);
  const dispositions = table.optionalStrings("disposition");
  const [raMas, decMas, epochs, separations] = [
    ["pmra"],
    ["pmdec", "pmde"],
    ["ref_epoch"],
    ["separation_arcsec", "dist_arcsec", "dstarcsec"],
  ].map((aliases) => table.optionalNumbers(aliases));
  const bandsAt = bandReader(table);

  const stars = new Map<string, CatalogueStar>();
  for (let row = 0; row < table.rowCount; row++) {
    if (/^(?:artifact|duplicate)$/i.test(dispositions?.[row] ?? "")) continue;
    const star = starAt(row);
    const { raDeg, decDeg } = star;
    if (typeof raDeg !== "number" || typeof decDeg !== "number") {
      throw new ExovetError("input", `${name}, ${table.placeOf(row)}: the star has no usable ra and dec.`);
    }
    const id = tidyStarId(ids?.[row]) ?? `star ${row + 1}`;
    // A spreadsheet rounds Gaia's long ids until they collide, so the place must match too.
    const key = `${bareId(id)} ${raDeg.toFixed(4)} ${decDeg.toFixed(4)}`;
    if (stars.has(key)) continue;
    const motion = { raMas: Number(raMas?.[row]), decMas: Number(decMas?.[row]) };
    const properMotion = Number.isFinite(motion.raMas + motion.decMas) ? motion : null;
    const separationArcsec = Number.isFinite(separations?.[row]) ? Number(separations?.[row]) : null;
    stars.set(key, { id, raDeg, decDeg, properMotion, magnitudes: magnitudesOf(bandsAt(row)), separationArcsec, star });
  }
  if (stars.size === 0) throw new ExovetError("input", `${name} lists no star.`);
  const isGaia = table.has([...GAIA_IDS, "phot_g_mean_mag"]) && !table.has(BANDS.tess);
  return { name, epochYear: epochs?.[0] || (isGaia ? GAIA_DR3_YEAR : 2000), stars: [...stars.values()] };
}

/** An id without its catalogue's name, so that "TIC 5", "5" and "Gaia DR3 5" match. */
export function bareId(id: string): string {
  return (tidyStarId(id) ?? "").toLowerCase().replace(/^(?:tic|kic|epic|gaia(?: e?dr\d)?) /, "");
}

function bandReader(table: Table): (row: number) => Bands {
  const columns = Object.entries(BANDS).map(([band, aliases]) => [band, table.optionalNumbers(aliases)] as const);
  // Catalogues mark the unknown with 0, 99 or -999.
  const known = (value = 0): number => (value !== 0 && value > -2 && value < 30 ? value : Number.NaN);
  return (row) => Object.fromEntries(columns.map(([band, values]) => [band, known(values?.[row])])) as Bands;
}

/** With the colours of an ordinary field star, where a band has to stand in for another. */
function magnitudesOf({ tess, kepler, gaia, gaiaRed, visual, infrared, unnamed }: Bands): CatalogueStar["magnitudes"] {
  const between = 0.45 * visual + 0.55 * infrared;
  const red = [tess, gaiaRed + 0.05, gaia - 0.5, kepler - 0.5, between, visual - 0.75, infrared + 0.7, unnamed];
  const inTess = red.find(Number.isFinite);
  if (inTess === undefined) return null;
  return { tess: inTess, kepler: [kepler, gaia, unnamed].find(Number.isFinite) ?? inTess + 0.5 };
}
