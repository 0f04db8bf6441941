import type { LightCurve } from "../../lightcurve/types.ts";
import type { Detection } from "../../signal/measure.ts";
import type { LimbDarkening } from "../../signal/transit.ts";
import { firstAtOrAfter } from "../../stats/descriptive.ts";
import { sourceAt } from "../neighbours/dilution.ts";

/** A dip folded about its middle and binned, as a share of the target's own light. */
export interface BinnedDip {
  offsetDays: Float32Array;
  exposureDays: Float32Array;
  flux: Float32Array;
  weight: Float32Array;
  periodDays: number;
  depth: number;
  durationDays: number;
  limb: LimbDarkening;
}

const BINS = 63;
/** Errors in limb darkening, spots and timing leave a shape no better known than it is at this SNR. */
const HIGHEST_SNR = 150;
const LONGEST_EXPOSURE_DAYS = 30 / 1440;

/** `factor` takes the neighbours' light out. Each cadence has its own bins, since each blurs the dip differently. */
export function binDip(detection: Detection, lightCurve: LightCurve, periodDays: number, factor: number): BinnedDip {
  const { curve, fit, redNoise, snr } = detection;
  const bins = new Map<number, { offset: number; flux: number; weight: number; exposureDays: number }>();
  for (const center of levelTransits(detection)) {
    const cadenceDays = Math.min(sourceAt(lightCurve, center).cadenceDays, LONGEST_EXPOSURE_DAYS);
    const fineDays = 0.8 * fit.durationDays + cadenceDays;
    const reachDays = Math.min(2.5 * fineDays, Math.max(fineDays, periodDays / 4), periodDays / 2);
    const cadenceClass = Math.round(2 * Math.log2(cadenceDays));
    const exposureDays = Math.hypot(cadenceDays, fineDays / BINS);
    for (let point = firstAtOrAfter(curve.time, center - reachDays); curve.time[point] < center + reachDays; point++) {
      const [offset, weight] = [Math.abs(curve.time[point] - center), curve.weight[point]];
      if (weight === 0) continue;
      // The last bin holds all of the baseline.
      const key = 2 * BINS * cadenceClass + Math.min(BINS, Math.floor((BINS * offset) / fineDays));
      const bin = bins.get(key) ?? { offset: 0, flux: 0, weight: 0, exposureDays };
      bins.set(key, bin);
      bin.offset += weight * offset;
      bin.flux += weight * curve.flux[point];
      bin.weight += weight;
    }
  }
  const trust = 1 / ((redNoise * factor) ** 2 * (1 + (snr / HIGHEST_SNR) ** 2));
  return {
    offsetDays: Float32Array.from(bins.values(), ({ offset, weight }) => offset / weight),
    exposureDays: Float32Array.from(bins.values(), ({ exposureDays }) => exposureDays),
    flux: Float32Array.from(bins.values(), ({ flux, weight }) => (factor * flux) / weight),
    weight: Float32Array.from(bins.values(), ({ weight }) => trust * weight),
    periodDays,
    depth: Math.min(1, fit.depth * factor),
    durationDays: fit.durationDays,
    limb: fit.limb,
  };
}

/** The middles of the transits that the trend left level, if most are. A sunken baseline reads as a binary's wide V. */
function levelTransits({ events, fit, redNoise }: Detection): Float64Array {
  const level = events.center.filter((_, at) =>
    [events.before, events.after].every(
      ({ value, weight }) => Math.abs(value[at]) < Math.max(0.1 * fit.depth, (4 * redNoise) / Math.sqrt(weight[at])),
    ),
  );
  return 2 * level.length >= events.center.length ? level : events.center;
}
