import type { Star } from "../lightcurve/types.ts";
import type { Fold } from "../signal/fold.ts";
import { binViews } from "./binning.ts";
import { sparseFoldReasons, unfamiliarReasons } from "./familiar.ts";
import { BRANCHES, type Branch, prepareInputs } from "./inputs.ts";
import type { Model, Prediction } from "./model.ts";
import type { Recipe } from "./recipe.ts";
import type { Measurements } from "./scalars.ts";
import { localHalfSpan } from "./views.ts";

export { loadModel, type Model } from "./model.ts";

export interface FoldedSignal {
  /** The detrended curve folded on the signal, with the star's other signals taken out. */
  fold: Fold;
  periodDays: number;
  durationHours: number;
  depthPpm: number | null;
  snr: number | null;
  star: Star;
}

/** Where a branch of the network looked. The weights sum to 1; phase is in orbits from mid-transit. */
export interface Attention {
  phase: number[];
  weight: number[];
}

export interface Classification {
  probabilities: { planet: number; astrophysical: number; falseAlarm: number };
  /** How far separately trained networks are expected to differ on `planet`, as a standard deviation. */
  uncertainty?: number;
  /** Sentences on how the input is unlike the training data; empty where it is alike. */
  unfamiliar: string[];
  /** With `explain`: over the whole orbit, and round the transit. */
  attention?: Partial<Record<Branch, Attention>>;
}

export function measurementsOf({ periodDays, durationHours, depthPpm, snr, star }: FoldedSignal): Measurements {
  return { periodDays, durationHours, depthPpm, snr, teffK: star.teffK, logg: star.logg, radiusSun: star.radiusSun };
}

export function attentionByPhase(
  recipe: Recipe,
  known: Measurements,
  { attention }: Prediction,
): Partial<Record<Branch, Attention>> {
  const halfSpans = { global: 0.5, local: localHalfSpan(known.durationHours / 24 / known.periodDays) };
  const entries = BRANCHES.flatMap((branch) => {
    const weight = attention[branch];
    if (!weight) return [];
    const lastCenter = halfSpans[branch] * (1 - 1 / recipe[branch].bins);
    const phase = weight.map((_, step) => lastCenter * ((2 * step) / (weight.length - 1) - 1));
    return [[branch, { phase, weight }]];
  });
  return Object.fromEntries(entries);
}

export async function classify(
  model: Model,
  signals: FoldedSignal[],
  { explain = false }: { explain?: boolean } = {},
): Promise<Classification[]> {
  const { recipe, familiar } = model.manifest;
  const known = signals.map(measurementsOf);
  const rows = signals.map(({ fold, durationHours }, at) =>
    prepareInputs(recipe, binViews(recipe.binning, fold, durationHours), known[at]),
  );
  return (await model.predict(rows)).map((prediction, at) => {
    const [planet, astrophysical, falseAlarm] = prediction.probabilities;
    return {
      probabilities: { planet, astrophysical, falseAlarm },
      uncertainty: prediction.uncertainty,
      unfamiliar: [...unfamiliarReasons(familiar, known[at]), ...sparseFoldReasons(signals[at].fold)],
      attention: explain ? attentionByPhase(recipe, known[at], prediction) : undefined,
    };
  });
}
