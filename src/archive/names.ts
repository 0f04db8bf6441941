import { ExovetError } from "../base/errors.ts";
import { type Catalogue, catalogueOf, tidyStarId } from "../lightcurve/star-id.ts";
import { literal, queryExoplanetArchive } from "./tap.ts";

const EXAMPLES = "TIC 25155310, TOI-114, KIC 11442793, KOI-351, EPIC 206103150 or WASP-126";

interface Lookup {
  column: string;
  from: string;
  catalogue: Catalogue;
}

/** The catalogue id, such as "TIC 25155310", of a star, a candidate or a known planet. */
export async function resolveName(given: string): Promise<string> {
  const name = tidyStarId(given) ?? "";
  if (catalogueOf(name)) return name;
  if (!/\p{L}/u.test(name)) {
    throw new ExovetError(
      "usage",
      `"${given}" does not say which catalogue it is in. Write a name such as ${EXAMPLES}.`,
    );
  }
  const { column, from, catalogue } = lookupOf(name);
  const { table } = await queryExoplanetArchive(`select ${column} from ${from}`, column);
  const id = table
    .strings(column)
    .map((cell) => tidyStarId(cell, catalogue))
    .find(catalogueOf);
  if (id) return id;
  throw new ExovetError("input", `The NASA Exoplanet Archive knows no "${name}". Write a name such as ${EXAMPLES}.`);
}

function lookupOf(name: string): Lookup {
  const [, kind, digits] = /^(toi|koi|kepler|k(?=\d{5}))[\s_-]*(\d{1,6})(?:\.\d\d| ?[b-z])?$/i.exec(name) ?? [];
  const number = Number(digits);
  const kepler = (where: string): Lookup => ({ column: "kepid", from: `cumulative where ${where}`, catalogue: "KIC" });
  switch (kind?.toLowerCase()) {
    case "toi":
      return { column: "tid", from: `toi where toipfx = ${number}`, catalogue: "TIC" };
    case "koi":
    case "k":
      return kepler(`kepoi_name like 'K${String(number).padStart(5, "0")}.%'`);
    case "kepler":
      return kepler(`kepler_name like 'Kepler-${number} %'`);
    default: {
      const upper = literal(name.toUpperCase());
      const from = `pscomppars where upper(hostname) = ${upper} or upper(pl_name) = ${upper}`;
      return { column: "tic_id", from, catalogue: "TIC" };
    }
  }
}
