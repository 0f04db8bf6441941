import { kernel } from "../base/addon.ts";
import { quantiles } from "../stats/descriptive.ts";
import type { FlatCurve } from "./curve.ts";

export interface StellarActivity {
  /** Null where nothing repeats. A pulsating star gives its pulsation's period. */
  rotationDays: number | null;
  /** From the 5th to the 95th percentile of the binned flux; null where there are no points. */
  range: number | null;
}

interface Peak {
  lag: number;
  height: number;
  /** The lesser of its height and half its rise, so that a slow drift under it counts for nothing. */
  strength: number;
}

const autocorrelate = kernel<{ values: Float32Array; lags: number }, { sums: Float64Array }>("autocorrelate");

const SHORTEST_BIN_DAYS = 0.0209;
const MOST_BINS = 40_000;
const LONGEST_LAG_DAYS = 140;
/** Of a peak over the troughs beside it, where the star's own variance is 1. */
const LEAST_RELIEF = 0.15;
/** To either side of a lag, as a share of it. */
const SMOOTHING = 0.03;
const LEAST_SIGMAS = 2.8;

/** The period by autocorrelation, after McQuillan et al. (2014). The curve holds the raw flux, less its transits. */
export function measureActivity(curve: FlatCurve): StellarActivity {
  const spanDays = curve.time[curve.time.length - 1] - curve.time[0];
  const binDays = Math.max(SHORTEST_BIN_DAYS, spanDays / MOST_BINS);
  const { values, isFilled } = binned(curve, binDays, Math.floor(spanDays / binDays) + 1);
  const filled = values.filter((_, bin) => isFilled[bin] > 0);
  if (filled.length === 0) return { rotationDays: null, range: null };
  const [low, high] = quantiles(filled, [0.05, 0.95]);

  // Flares would otherwise outweigh the spots.
  const tamed = (value: number): number => Math.min(Math.max(value, 1.5 * low - high / 2), 1.5 * high - low / 2);
  const level = filled.reduce((total, value) => total + tamed(value), 0) / filled.length;
  const changes = values.map((value, bin) => isFilled[bin] * (tamed(value) - level));
  const lags = Math.floor(Math.min(LONGEST_LAG_DAYS, 0.8 * spanDays) / binDays);
  const [products, pairs] = [changes, isFilled].map((series) => autocorrelate({ values: series, lags }).sums);
  // Lag 0 also holds the white noise, so lag 1 stands for the star's own variance.
  const variance = products[1] / pairs[1];
  const noise = products[0] / pairs[0] / variance / Math.sqrt(filled.length);
  const correlation = products.map((sum, lag) => sum / Math.max(pairs[lag], 0.15 * pairs[0]) / variance);
  const lag = variance > 0 ? repeatingLag(smoothed(correlation), noise, filled.length) : null;
  return { rotationDays: lag && lag * binDays, range: high - low };
}

function binned({ time, flux, weight }: FlatCurve, binDays: number, bins: number) {
  const [sums, counts] = [new Float64Array(bins), new Float32Array(bins)];
  for (let point = 0; point < time.length; point++) {
    if (weight[point] === 0) continue;
    const bin = Math.floor((time[point] - time[0]) / binDays);
    sums[bin] += flux[point];
    counts[bin]++;
  }
  return { values: counts.map((count, bin) => sums[bin] / (count || 1)), isFilled: counts.map(Math.sign) };
}

function smoothed(correlation: Float64Array): Float64Array {
  let total = 0;
  const upTo = correlation.map((value) => {
    total += value;
    return total;
  });
  return correlation.map((value, lag) => {
    const reach = Math.min(Math.floor(SMOOTHING * lag), correlation.length - 1 - lag);
    return reach > 0 ? (upTo[lag + reach] - upTo[lag - reach - 1]) / (2 * reach + 1) : value;
  });
}

function repeatingLag(correlation: Float64Array, noise: number, bins: number): number | null {
  const peaks = peaksOf(correlation);
  // Spots on opposite sides of the star make a lower peak at half the period.
  const chosen = peaks.slice(0, 3).reduce((best, peak) => (peak.height > best.height + 0.03 ? peak : best), peaks[0]);
  if (!chosen || chosen.lag > 0.55 * correlation.length) return null;
  const echo = peaks.find(({ lag }) => Math.abs(lag / chosen.lag - 2) < 0.25);
  if (!echo && 2.6 * chosen.lag < correlation.length) return null;
  // Slow noise makes peaks too, as high as Bartlett's formula says for the few cycles that the data hold.
  const memory = correlation.subarray(1, chosen.lag / 2).reduce((total, own) => total + 2 * own ** 2, 1);
  // White noise counts double, since it has a new chance at every lag.
  const chance = Math.hypot(Math.sqrt(memory / bins), (2 * noise) / Math.sqrt(1 + 2 * SMOOTHING * chosen.lag));
  const strength = echo ? (chosen.strength + echo.strength) / Math.SQRT2 : chosen.strength;
  if (strength < LEAST_SIGMAS * chance) return null;
  return echo ? (chosen.lag + 2 * echo.lag) / 5 : chosen.lag;
}

/** The peaks that rise and fall again, each placed at the centroid of its top. */
function peaksOf(correlation: Float64Array): Peak[] {
  const peaks: Peak[] = [];
  let [trough, top] = [1, 1];
  for (let lag = 2; lag < correlation.length; lag++) {
    if (correlation[lag] > correlation[top]) top = lag;
    const rise = correlation[top] - correlation[trough];
    const fall = correlation[top] - correlation[lag];
    if (rise > LEAST_RELIEF && fall > LEAST_RELIEF) {
      peaks.push({
        lag: centroidOfTop(correlation, top, Math.min(LEAST_RELIEF, rise / 2)),
        height: correlation[top],
        strength: Math.min(correlation[top], rise / 2),
      });
      trough = top = lag;
    } else if (correlation[lag] < correlation[trough]) trough = top = lag;
  }
  return peaks;
}

function centroidOfTop(correlation: Float64Array, top: number, within: number): number {
  const floor = correlation[top] - within;
  let [total, moment] = [0, 0];
  let lag = top;
  while (correlation[lag - 1] > floor) lag--;
  for (; correlation[lag] > floor; lag++) {
    total += correlation[lag] - floor;
    moment += lag * (correlation[lag] - floor);
  }
  return moment / total;
}
