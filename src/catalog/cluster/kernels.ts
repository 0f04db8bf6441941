import { kernel } from "../../base/addon.ts";
import { type Compute, ON_ONE_CORE } from "../../base/compute.ts";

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

const onCpu = kernel<FuzzyProblem & FuzzyOptions, FuzzyFit>("fuzzyCMeans");
const onGpu = kernel<FuzzyProblem & FuzzyOptions, FuzzyFit>("fuzzyCMeansOnGpu");

export function fuzzyCMeans(job: FuzzyProblem & FuzzyOptions, compute: Compute = ON_ONE_CORE): FuzzyFit {
  // Any fuzziness but 2 takes a power for each membership, which is where a GPU gains most.
  const msPerTerm = job.fuzziness === 2 ? 3e-6 : 3e-5;
  const savableMs = (msPerTerm * job.points.length * job.clusters) / job.threads;
  return compute.run(savableMs, (usesGpu) => (usesGpu ? onGpu : onCpu)(job));
}

export const fuzzyMemberships = kernel<FuzzyProblem & Pick<FuzzyFit, "centers">, Pick<FuzzyFit, "memberships">>(
  "fuzzyMemberships",
);

export const silhouettes = kernel<
  { points: Float64Array; labels: Uint8Array; clusters: number; threads: number },
  { silhouettes: Float64Array }
>("silhouettes");
