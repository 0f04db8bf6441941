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
}

const autocorrelate = kernel<{ values: Float32Array; lags: number }, { sums: Float64Array }>("autocorrelate");

const SHORTEST_BIN_DAYS = 0.0209;
const MOST_BINS = 40_000;
const LONGEST_LAG_DAYS = 140;
/** Of a peak over the troughs beside it, where the star's own variance is 1. */
const LEAST_RELIEF = 0.15;
const LEAST_HEIGHT = 0.1;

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
  const lags = Math.floor(Math.min(LONGEST_LAG_DAYS, 0.6 * spanDays) / binDays);
  const [products, pairs] = [changes, isFilled].map((series) => autocorrelate({ values: series, lags }).sums);
  // Lag 0 also holds the white noise, so lag 1 stands for the star's own variance.
  const variance = products[1] / pairs[1];
  const noise = products[0] / pairs[0] / variance / Math.sqrt(filled.length);
  const correlation = products.map((sum, lag) => sum / Math.max(pairs[lag], 0.15 * pairs[0]) / variance);
  const lag = variance > 0 && noise < 0.2 ? repeatingLag(correlation, Math.max(LEAST_RELIEF, 8 * noise)) : null;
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

function repeatingLag(correlation: Float64Array, relief: number): number | null {
  const peaks = peaksOf(correlation, relief);
  // Spots on opposite sides of the star make a lower peak at half the period.
  const chosen = peaks.slice(0, 3).reduce((best, peak) => (peak.height > best.height + 0.03 ? peak : best), peaks[0]);
  if (!chosen || chosen.height < LEAST_HEIGHT) return null;
  const echo = peaks.find(({ lag }) => Math.abs(lag / chosen.lag - 2) < 0.25);
  if (echo) return (chosen.lag + 2 * echo.lag) / 5;
  // Noise makes lone peaks too, so one counts only where it is high and its echo lies beyond the data.
  return 2.3 * chosen.lag > correlation.length && chosen.height > 3 * LEAST_HEIGHT ? chosen.lag : null;
}

/** The peaks that rise by `relief` and fall again, each placed at the centroid of its top. */
function peaksOf(correlation: Float64Array, relief: number): Peak[] {
  const peaks: Peak[] = [];
  let [trough, top] = [1, 1];
  for (let lag = 2; lag < correlation.length; lag++) {
    if (correlation[lag] > correlation[top]) top = lag;
    const rise = correlation[top] - correlation[trough];
    const fall = correlation[top] - correlation[lag];
    if (rise > relief && fall > relief) {
      peaks.push({ lag: centroidOfTop(correlation, top, Math.min(relief, rise / 2)), height: correlation[top] });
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
