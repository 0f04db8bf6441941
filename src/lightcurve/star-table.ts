import { ExovetError } from "../base/errors.ts";
import { readTable, type Table } from "../formats/table.ts";
import { STAR_COLUMNS, STAR_ID_COLUMNS } from "./catalog-columns.ts";
import { isKnown, STAR_FIELDS } from "./star.ts";
import { type Catalogue, catalogueOf, tidyStarId } from "./star-id.ts";
import type { Star } from "./types.ts";

const CATALOGUES = ["KIC", "TIC", "EPIC"] as const;

// In a table of signals these could be the planet's.
const PLAIN_COLUMNS: Partial<Record<keyof Star, string[]>> = {
  radiusSun: ["radius", "rad"],
  radiusSunError: ["radius_err", "radius_err1"],
  massSun: ["mass"],
};

const CHECKED_UNITS = [
  ["teffK", "temperature in K"],
  ["radiusSun", "radius in solar radii"],
  ["massSun", "mass in solar masses"],
] as const;

const aliasesOf = (field: keyof Star, isOfStars: boolean): string[] => [
  ...STAR_COLUMNS[field],
  ...((isOfStars && PLAIN_COLUMNS[field]) || []),
];

export interface StarTable {
  /** What the table knows of a star, by an id such as "TIC 25155310"; nothing where it is not listed. */
  starOf(id: string | null): Partial<Star>;
}

/** The catalogues that the table has a column of ids for. */
export function catalogueColumns(table: Table): Catalogue[] {
  return CATALOGUES.filter((name) => table.has(STAR_ID_COLUMNS[name]));
}

/** Each row's star id in one spelling, or null where the table has no ids. */
export function starIdsOf(table: Table, catalogue = catalogueColumns(table).at(0)): (string | null)[] | null {
  const ids = table.optionalStrings(STAR_ID_COLUMNS[catalogue ?? "unstated"]);
  return ids?.map((id) => tidyStarId(id, catalogue)) ?? null;
}

/** A spreadsheet writes a long id as 2.52E+07, whose row would then match no star and go unnoticed. */
export function refuseRoundedIds(table: Table): void {
  const ids = starIdsOf(table) ?? [];
  const row = ids.findIndex((id) => /^\d[.,]\d+e\+?\d+$/i.test(id ?? ""));
  if (row < 0) return;
  const advice = "Save the ids as text, or as whole numbers.";
  throw new ExovetError(
    "input",
    `${table.name}, ${table.placeOf(row)}: the id ${ids[row]} has been rounded. ${advice}`,
  );
}

/** The one star of a light curve that names it in every row. */
export function starIdInColumn(table: Table): string | null {
  if (catalogueColumns(table).length === 0) return null;
  const [id = null, other] = new Set(starIdsOf(table)?.filter(catalogueOf));
  if (!other) return id;
  throw new ExovetError(
    "input",
    `${table.name} has rows of different stars, ${id} and ${other}. Give one star's light curve.`,
  );
}

/** Finds a star's rows. A bare number matches any catalogue's, but KIC 5 is never TIC 5. */
export function rowFinder(table: Table): ((id: string | null) => number[]) | null {
  const present = catalogueColumns(table);
  const columns = present.length > 0 ? present.map((name) => starIdsOf(table, name)) : [starIdsOf(table)];
  if (!columns[0]) return null;
  const keyOf = (id: string): string => id.toLowerCase().replace(/[\s_-]/g, "");
  const rowsById = new Map<string, number[]>();
  for (const ids of columns) {
    ids?.forEach((id, row) => {
      if (id === null) return;
      const rows = rowsById.get(keyOf(id));
      if (rows) rows.push(row);
      else rowsById.set(keyOf(id), [row]);
    });
  }
  return (given) => {
    const id = tidyStarId(given);
    if (id === null) return [];
    const spellings = catalogueOf(id) ? [id, id.split(" ")[1]] : [id];
    if (/^\d+$/.test(id) && present.length === 1) spellings.push(`${present[0]} ${id}`);
    return spellings.flatMap((spelling) => rowsById.get(keyOf(spelling)) ?? []);
  };
}

/** Degrees of "21:14:56.88" or "-12d41m45.46s"; NaN for other text. */
function sexagesimal(text: string): number {
  const [, sign, whole, minutes, seconds] = /^([-+]?)(\d+)[:hd ] ?(\d+)[:m ] ?([\d.]+)s?$/.exec(text) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(whole) + Number(minutes) / 60 + Number(seconds) / 3600);
}

/** Gives what each row knows of its star. `isOfStars` says that a plain "radius" or "mass" is the star's. */
export function starReader(table: Table, isOfStars: boolean): (row: number) => Partial<Star> {
  const columns = STAR_FIELDS.map((field) => {
    const aliases = aliasesOf(field, isOfStars);
    const degreesPerUnit = { raDeg: 15, decDeg: 1 }[field as string];
    const onText = degreesPerUnit ? (_: number, text: string) => degreesPerUnit * sexagesimal(text) : () => {};
    return { field, values: table.optionalNumbers(aliases, isOfStars && !degreesPerUnit ? undefined : onText) };
  });
  return (row) => {
    const star: Partial<Star> = {};
    for (const { field, values } of columns) if (values && isKnown(field, values[row])) star[field] = values[row];
    return star;
  };
}

/** Reads a table of stars, such as the Kepler stellar table or a TIC extract. One row with no id is any star's. */
export async function readStarTable(path: string): Promise<StarTable> {
  const table = await readTable(path);
  const starAt = starReader(table, true);
  const rowsOf = rowFinder(table);
  if (!rowsOf && table.rowCount !== 1) table.require(["star_id", "tic_id", "kepid"]);
  table.require(["teff", "radius", "logg", "mass", ...STAR_FIELDS.flatMap((field) => STAR_COLUMNS[field]), "rad"]);
  refuseRoundedIds(table);
  for (const [field, unit] of CHECKED_UNITS) {
    const values = table.optionalNumbers(aliasesOf(field, true))?.filter((value) => value > 0);
    if (values?.length && !values.some((value) => isKnown(field, value)))
      throw new ExovetError(
        "input",
        `${table.name}: ${values[0]} cannot be a star's ${unit}. Check the column's unit.`,
      );
  }
  return {
    starOf(id) {
      const rows = rowsOf && (id !== null || table.rowCount !== 1) ? rowsOf(id) : [0];
      return Object.assign({}, ...rows.map(starAt).reverse());
    },
  };
}
