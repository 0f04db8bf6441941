import type { FitsFile } from "../../formats/fits.ts";
import type { Table } from "../../formats/table.ts";
import { namedFluxColumn, namedTimeColumn } from "../find-columns.ts";
import type { Recipe } from "../part.ts";
import { starIdInFileName } from "../star-id.ts";
import { starIdInColumn } from "../star-table.ts";
import { mentions } from "./product.ts";

export function recipeForTable(table: Table, product: string): Recipe {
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
