import { type CsvCell, formatCsv } from "../formats/csv.ts";
import type { SkyPosition } from "../lightcurve/wcs.ts";
import type { NeighbourCatalogue } from "./choices.ts";
import { invoke } from "./mast.ts";
import { queryGaia } from "./tap.ts";

const TIC_COLUMNS = ["ID", "ra", "dec", "pmRA", "pmDEC", "plx", "Tmag", "Teff", "logg", "rad", "mass", "dstArcSec"];
const GAIA_COLUMNS = "source_id,ra,dec,pmra,pmdec,parallax,phot_g_mean_mag,phot_bp_mean_mag,phot_rp_mean_mag,ruwe";
const GAIA_MOST_ROWS = 2000;

/** The stars around a position, as CSV. */
export async function listNeighbours(
  catalogue: NeighbourCatalogue,
  { raDeg, decDeg }: SkyPosition,
  radiusArcsec: number,
): Promise<Buffer | string> {
  const radius = radiusArcsec / 3600;
  if (catalogue === "gaia") {
    const cone = `1 = CONTAINS(POINT('ICRS', ra, dec), CIRCLE('ICRS', ${raDeg}, ${decDeg}, ${radius}))`;
    // Where a crowded field passes the archive's cap, it is the faintest that go.
    const query = `select top ${GAIA_MOST_ROWS} ${GAIA_COLUMNS} from gaiadr3.gaia_source where ${cone} order by phot_g_mean_mag`;
    return (await queryGaia(query, "source_id")).csv;
  }
  const rows = await invoke("Mast.Catalogs.Tic.Cone", { ra: raDeg, dec: decDeg, radius });
  const real = rows.filter(({ disposition }) => disposition !== "ARTIFACT" && disposition !== "DUPLICATE");
  return formatCsv([TIC_COLUMNS, ...real.map((row) => TIC_COLUMNS.map((column) => row[column] as CsvCell))]);
}
