import type { Settings } from "./settings.ts";

/** How an epoch's weights did on the validation rows. */
export interface EpochScore {
  loss: number;
  f1: number;
}

const WARM_UP_SHARE = 0.05;
const PLATEAU = { factor: 0.5, patience: 5, cooldown: 2, minRate: 1e-6 };
const STOP_PATIENCE = 10;

function plateauRate(initialRate: number, history: EpochScore[]): number {
  let [rate, lowest, stalled] = [initialRate, Number.POSITIVE_INFINITY, 0];
  for (const { loss } of history) {
    stalled = loss < lowest ? Math.min(stalled + 1, 0) : stalled + 1;
    lowest = Math.min(lowest, loss);
    if (stalled < PLATEAU.patience) continue;
    rate = Math.max(rate * PLATEAU.factor, PLATEAU.minRate);
    stalled = -PLATEAU.cooldown;
  }
  return rate;
}

/** The rate after the epochs of `history` and the share `withinEpoch` of the next. */
export function learningRateAt(settings: Settings, history: EpochScore[], withinEpoch: number): number {
  if (settings.schedule === "plateau") return plateauRate(settings.learningRate, history);
  const done = (history.length + withinEpoch) / settings.epochs;
  return (settings.learningRate * Math.min(done / WARM_UP_SHARE, 1) * (1 + Math.cos(Math.PI * done))) / 2;
}

/** The index of the epoch whose weights are kept. */
export function keptEpoch(settings: Settings, history: EpochScore[]): number {
  const scores = history.map(({ f1 }) => f1);
  return settings.schedule === "plateau" ? scores.indexOf(Math.max(...scores)) : history.length - 1;
}

export function isFinished(settings: Settings, history: EpochScore[]): boolean {
  return history.length >= settings.epochs || history.length - 1 - keptEpoch(settings, history) >= STOP_PATIENCE;
}
