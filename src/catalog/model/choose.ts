import { catalogueOf } from "../../lightcurve/star-id.ts";
import { columnOf } from "../arrays.ts";
import type { CandidateTable } from "../tables/candidate-table.ts";
import { wordsForFeature } from "./features.ts";
import { type CatalogModel, type Classifier, loadCatalogModel } from "./model.ts";

/** The shipped model for a table. Raw detections are mostly noise, so they need a model that has seen noise. */
export function shippedModelFor(table: CandidateTable): CatalogModel {
  const keplerStars = table.starIds?.filter((id) => (catalogueOf(id) ?? "TIC") !== "TIC").length ?? 0;
  const isKepler = table.source.has("koi_period") || keplerStars > table.rowCount / 2;
  if (!table.source.has(["tce_period", "tce_plnt_num"])) return loadCatalogModel(isKepler ? "kepler" : "tess");
  if (!isKepler) {
    const trust = "so its probabilities run low for other missions. Trust the order more than the numbers";
    table.warnings.push(`The tce model learnt from Kepler's four-year searches, ${trust}.`);
  }
  return loadCatalogModel("tce");
}

export function describeAbsentFeatures({ features }: Classifier, rows: Float32Array): string[] {
  const absent = features.filter((_, at) => !columnOf(rows, at, rows.length / features.length).some(Number.isFinite));
  if (absent.length === 0 || rows.length === 0) return [];
  const examples = `${absent.slice(0, 4).map(wordsForFeature).join("; ")}${absent.length > 4 ? "; …" : ""}`;
  return [
    `The table lacks ${absent.length} of the model's ${features.length} features (${examples}). Scores are sharper with them: see --join and --stars.`,
  ];
}
