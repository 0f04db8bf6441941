import { Compute } from "../base/compute.ts";
import { parseOptions } from "../base/options.ts";
import type { LightCurve } from "../lightcurve/types.ts";
import { HOURS_PER_DAY } from "../signal/curve.ts";
import { Detrender } from "../signal/detrend.ts";
import { densityOf } from "../signal/orbit.ts";
import { measureRedNoise, searchMany, searchRange, strongestPeaks } from "../signal/search.ts";
import { type ScoreOptions, scoreOptionsSchema } from "./options.ts";
import { periodRange } from "./request.ts";

const optionsSchema = scoreOptionsSchema.pick({ minPeriod: true, maxPeriod: true, backend: true, threads: true });

export type PeriodogramOptions = Pick<ScoreOptions, keyof typeof optionsSchema.shape>;

export interface Periodograms {
  /** In the order of the curves. `strongest` is null where no period shows any dip. */
  stars: {
    periodDays: Float64Array;
    snr: Float64Array;
    strongest: { periodDays: number; epochBjd: number; durationHours: number; snr: number } | null;
  }[];
  /** Where the kernels ran; cuda if any did. */
  backend: "cpu" | "cuda";
  warnings: string[];
}

/**
 * Detrends many stars and runs one search pass on each, as one batch, which is the work that suits a GPU.
 * Use it to choose the stars that are worth a full `score`.
 */
export function periodograms(curves: LightCurve[], options: PeriodogramOptions = {}): Periodograms {
  const settings = parseOptions(optionsSchema, options);
  const compute = new Compute(settings);
  const detrended = Detrender.detrendAll(
    curves.map((curve) => new Detrender(curve)),
    compute,
  );
  const tasks = detrended.map(({ curve }, at) => {
    const { shortestDays, longestDays } = periodRange(curves[at], settings);
    return {
      curve,
      noise: measureRedNoise(curve),
      range: searchRange(shortestDays, longestDays, densityOf(curves[at].star)),
    };
  });
  const stars = searchMany(tasks, compute).map((periodogram, at) => {
    const [peak] = strongestPeaks(periodogram, tasks[at].range, 1);
    const strongest = peak?.periodDays
      ? {
          periodDays: peak.periodDays,
          epochBjd: peak.epoch,
          durationHours: peak.durationDays * HOURS_PER_DAY,
          snr: peak.snr,
        }
      : null;
    return { periodDays: periodogram.periodDays, snr: periodogram.snr, strongest };
  });
  return { stars, backend: compute.ranOn, warnings: compute.warnings };
}
