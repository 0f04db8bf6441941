import type { Mission, Star } from "../lightcurve/types.ts";
import { indices, orNull } from "./arrays.ts";
import { type Assessment, type CandidateAssessment, describeTerms } from "./assessment.ts";
import { describeFeature, type FeatureMatrix, featureMatrix } from "./model/features.ts";
import { type CatalogModel, calibrated, dispositionOf, loadCatalogModel, planetLogOdds } from "./model/model.ts";
import { type Measurements, STAR_QUANTITIES } from "./tables/quantities.ts";
import { probabilitiesOf, shapTerms, termsOfRow } from "./trees/forest.ts";

/** The SHAP terms are those of the most planet-like class against the impostors' class. */
export function assessRows(
  model: CatalogModel,
  { rows, placement }: FeatureMatrix,
  { terms = 3, threads = 1 }: { terms?: number; threads?: number },
): Assessment[] {
  const { features, classes, forest } = dispositionOf(model);
  const shap = shapTerms(forest, rows, threads);
  return probabilitiesOf(forest, rows, threads).map((probabilities, row) => {
    // Where there are two kinds of impostor, the likelier one is what a planet must beat.
    const rival = classes.includes("AFP") && classes.includes("NTP") ? Number(probabilities[1] > probabilities[0]) : 0;
    const [ofPlanet, ofRival] = [classes.length - 1, rival].map((label) => termsOfRow(forest, shap, label, row));
    const lead = ofPlanet.map((term, at) => term - ofRival[at]);
    const valueAt = (feature: number): number | null => orNull(rows[feature * placement.rowCount + row]);
    const leading = indices(features.length)
      .filter((at) => valueAt(at) !== null)
      .sort((a, b) => Math.abs(lead[b]) - Math.abs(lead[a]))
      .slice(0, terms);
    return {
      cluster: placement.labels[row],
      regime: model.clustering.clusters[placement.labels[row]].regime,
      memberships: placement.membershipsOf(row),
      ambiguity: placement.ambiguityOf(row),
      planetProbability: calibrated(model.calibration, planetLogOdds(classes, probabilities)),
      leadingTerms: leading.map((at) => {
        const value = valueAt(at);
        return { feature: features[at], value, shap: lead[at], words: describeFeature(features[at], value) };
      }),
    };
  });
}

/** A candidate of a `score` result will do. */
export interface MeasuredCandidate {
  periodDays: number | null;
  durationHours: number;
  depthPpm: number | null;
  snr: number | null;
  radiusEarth?: number | null;
  fit?: { impact: number } | null;
}

/** Where one candidate stands among its mission's, by the shipped model. Null without a period and a depth. */
export function assessCandidate(
  candidate: MeasuredCandidate,
  star: Partial<Star>,
  mission: Mission | null,
): CandidateAssessment | null {
  const { periodDays, durationHours, depthPpm, snr, radiusEarth, fit } = candidate;
  if (![periodDays, durationHours, depthPpm].every((value) => value !== null && value > 0)) return null;
  const known = [
    ...Object.entries({ periodDays, durationHours, depthPpm, snr, radiusEarth, impact: fit?.impact }),
    ...STAR_QUANTITIES.map((quantity) => [quantity, star[quantity]] as const),
  ];
  const signal = Object.fromEntries(known.map(([name, value]) => [name, Float64Array.of(value ?? Number.NaN)]));
  const model = loadCatalogModel(mission === "Kepler" || mission === "K2" ? "kepler" : "tess");
  const matrix = featureMatrix(dispositionOf(model).features, model.clustering, signal as Measurements);
  const [assessment] = assessRows(model, matrix, { terms: 4 });
  const { regime, ambiguity, leadingTerms } = assessment;
  const peers = model.name === "kepler" ? "Kepler's signals" : "the TESS objects of interest";
  const place = `Among ${peers} it is in the ${regime} regime, with ambiguity ${ambiguity.toFixed(2)}.`;
  return { ...assessment, model: `catalog-${model.name}`, summary: `${place} ${describeTerms(leadingTerms)}` };
}
