import { kernel } from "../../base/addon.ts";

export const MOST_CLUSTERS = 24;
export const MOST_FEATURES = 32;

export interface FuzzyProblem {
  /** [features][rows], standardised. */
  points: Float64Array;
  features: number;
  clusters: number;
  fuzziness: number;
}

export interface FuzzyOptions {
  /** On the root of the summed squared change of all memberships in one step, as in scikit-fuzzy. */
  tolerance: number;
  mostSweeps: number;
  restarts: number;
  /** By k-means++, which finds small outlying groups; else from random memberships. */
  startsFarApart: boolean;
  seed: number;
  threads: number;
}

export interface FuzzyFit {
  /** [clusters][features] */
  centers: Float64Array;
  /** [clusters][rows] */
  memberships: Float64Array;
  objective: number;
  sweeps: number;
  hasConverged: boolean;
}

export const fuzzyCMeans = kernel<FuzzyProblem & FuzzyOptions, FuzzyFit>("fuzzyCMeans");

export const fuzzyMemberships = kernel<FuzzyProblem & Pick<FuzzyFit, "centers">, Pick<FuzzyFit, "memberships">>(
  "fuzzyMemberships",
);

export const silhouettes = kernel<
  { points: Float64Array; labels: Uint8Array; clusters: number; threads: number },
  { silhouettes: Float64Array }
>("silhouettes");
