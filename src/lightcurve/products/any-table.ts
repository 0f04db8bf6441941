import { ExovetError } from "../../base/errors.ts";
import type { FitsFile } from "../../formats/fits.ts";
import type { Table } from "../../formats/table.ts";
import { SIGNAL_COLUMNS } from "../catalog-columns.ts";
import { namedFluxColumn, namedTimeColumn } from "../find-columns.ts";
import type { Recipe } from "../part.ts";
import { starIdInFileName } from "../star-id.ts";
import { starIdInColumn } from "../star-table.ts";
import { mentions } from "./product.ts";

export function recipeForTable(table: Table, product: string): Recipe {
  // Its epochs and magnitudes could pass for times and fluxes.
  if (table.has(SIGNAL_COLUMNS.periodDays) && table.has(SIGNAL_COLUMNS.durationHours) && !table.has("flux")) {
    throw new ExovetError("input", `${table.name} is a table of signals, not a light curve. Give it to --candidates.`);
  }
  return {
    product,
    table,
    id: starIdInColumn(table) ?? starIdInFileName(table.name),
    background: "sap_bkg",
    // lightkurve's `flux` is the PDCSAP flux unless its user chose another.
    corrected: table.has("pdcsap_flux") || product === "lightkurve" ? /pdc|^flux$/i : /pdc/i,
  };
}

function likeliestTable(file: FitsFile): Table {
  for (const table of file.tables()) if (namedTimeColumn(table) >= 0 && namedFluxColumn(table) >= 0) return table;
  return file.firstTable();
}

/** lightkurve's exports, and any other FITS table with a time and a flux. */
export function recipeForFits(file: FitsFile): Recipe {
  const product = mentions(file.primary, "CREATOR", "lightkurve") ? "lightkurve" : "FITS table";
  return recipeForTable(likeliestTable(file), product);
}
