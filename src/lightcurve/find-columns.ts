import { ExovetError } from "../base/errors.ts";
import type { Table } from "../formats/columns.ts";

const TIME_NAMES = ["bjd_tdb", "time", "bjd", "btjd", "bkjd", "time_bjd", "tmid_bjd"];
// The barycentric systems first, since the others are minutes off.
const TIME_PATTERNS = [
  /b[tk]?jd|tbjd/i,
  /hjd/i,
  /j\.?d(?![a-z])/i,
  /^time(?![a-z])|timestamp|^t(?![a-z_])/i,
  /date|^days?$/i,
];
const NOT_TIME = /corr|err|offset/i;

const FLUX_NAMES = ["flux", "pdcsap_flux", "rel_flux_t1", "corr_flux", "cal_aper_flux", "sap_flux", "lc_init"];
const FLUX_PATTERNS = [/flux/i, /(?<!i)mag/i, /^(?:f|y|ppm|ppt|counts|adu|intensity|brightness)(?![a-z])/i];
const ERROR_WORDS = /err|unc|sig|std|^e_|_e$|^d_?f(?:lux)?$/i;
const NOT_FLUX = /bkg|background|sky|model|trend$|snr|qual|flag|^trend/i;

export const QUALITY_NAMES = ["quality", "sap_quality", "tess_flags", "quality_flag", "quality_flags"];
export const CENTROID_NAMES = [
  ["mom_centr1", "centroid_col", "sap_x", "x_centroid"],
  ["mom_centr2", "centroid_row", "sap_y", "y_centroid"],
];

/** A column that the user named, or numbered from 1. */
export function chosenColumn(table: Table, choice: string): number {
  const position = /^\d+$/.test(choice) ? Number(choice) - 1 : -1;
  return position >= 0 && position < table.columns.length ? position : table.require(choice);
}

function firstMatch(table: Table, names: string[], patterns: RegExp[], isExcluded: (name: string) => boolean): number {
  return patterns.reduce(
    (found, pattern) =>
      found >= 0 ? found : table.columns.findIndex((name) => pattern.test(name) && !isExcluded(name)),
    table.indexOf(names),
  );
}

/** -1 where no name says that it is one. */
export function namedTimeColumn(table: Table): number {
  const barycentric = table.columns.findIndex((name) => /bjd.?tdb/i.test(name) && !NOT_TIME.test(name));
  return barycentric >= 0 ? barycentric : firstMatch(table, TIME_NAMES, TIME_PATTERNS, (name) => NOT_TIME.test(name));
}

export function namedFluxColumn(table: Table): number {
  return firstMatch(table, FLUX_NAMES, FLUX_PATTERNS, (name) => ERROR_WORDS.test(name) || NOT_FLUX.test(name));
}

/** Without names, time comes first and flux second, unless the second could be the time. */
export function unnamedColumn(table: Table, role: "time" | "flux"): number {
  const advice = `If it is a light curve, choose one with --${role}-column.`;
  if (table.hasHeader) return table.require(role, advice);
  if (table.columns.length < 2) {
    throw new ExovetError("input", `${table.name} is not a light curve: it needs a column of times and one of fluxes.`);
  }
  if (table.columns.length > 10 * table.rowCount) {
    throw new ExovetError("input", `${table.name} seems to hold its series in rows. Save it with one point to a line.`);
  }
  const second = table.numbersAt(1, () => {});
  if (role === "flux" && second.length > 10 && second.every((value, row) => row === 0 || value > second[row - 1])) {
    const problem = "has no header row, and its second column only rises, as times do";
    throw new ExovetError(
      "input",
      `${table.name} ${problem}. Number the columns with --time-column and --flux-column.`,
    );
  }
  return role === "time" ? 0 : 1;
}

/** The errors that belong to this flux column, or -1. */
export function errorColumn(table: Table, flux: number): number {
  const name = table.columns[flux];
  const spellings = [`${name}_err`, `${name}_error`, name.replace(/flux|mag/i, "$&_err"), `e_${name}`, `${name}_unc`];
  const own = table.indexOf(spellings);
  if (own >= 0 && own !== flux) return own;
  const next = table.columns[flux + 1] ?? "";
  return ERROR_WORDS.test(next) && !NOT_FLUX.test(next) ? flux + 1 : table.indexOf(["err", "error", "sigma"]);
}
