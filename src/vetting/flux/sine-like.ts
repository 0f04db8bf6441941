import { rounded } from "../../base/text.ts";
import type { BinSums } from "../../signal/fold.ts";
import { isRotationResidue, RESIDUE_SHARE } from "../../signal/harmonics.ts";
import { fail, inPercent, inPpm, NEEDS_PERIOD, notRun, pass, SIGNIFICANT_SNR, type VettingTest } from "../test.ts";

const THRESHOLD = 0.6;

/** How deep a dip a cosine makes at the transit, fitted to the rest of the orbit. */
function extrapolatedDip({ weightedFlux, weight }: BinSums, harmonic: number, dutyCycle: number): number {
  let [total, sumX, sumXX, sumY, sumXY] = [0, 0, 0, 0, 0];
  for (let bin = 0; bin < weight.length; bin++) {
    const phase = bin / weight.length;
    if (Math.min(phase, 1 - phase) < 0.55 * dutyCycle) continue;
    const x = Math.cos(2 * Math.PI * harmonic * phase);
    total += weight[bin];
    sumX += weight[bin] * x;
    sumXX += weight[bin] * x * x;
    sumY += weightedFlux[bin];
    sumXY += weightedFlux[bin] * x;
  }
  const slope = (sumXY - (sumX * sumY) / total) / (sumXX - (sumX * sumX) / total);
  return -(sumY / total + slope * (1 - sumX / total));
}

export const sineLike: VettingTest = {
  name: "sine-like",
  run({ folded, fit, snr, oscillation }) {
    if (!folded) return notRun(NEEDS_PERIOD);
    const { periodDays } = folded.fold;
    if (oscillation && isRotationResidue(fit, oscillation)) {
      const share = fit.depth / oscillation.amplitude;
      const varies = `The star varies by ${inPpm(oscillation.amplitude)} in step with this period`;
      return fail("false-alarm", share, RESIDUE_SHARE, `${varies}, and the dip is only ${inPercent(share)} of that.`);
    }
    const dutyCycle = fit.durationDays / periodDays;
    const shares = [1, 2].map((harmonic) => extrapolatedDip(folded.scan.sums, harmonic, dutyCycle) / fit.depth);
    const value = Math.max(0, ...shares);
    const sine = `A sine at ${rounded(periodDays / (shares[1] > shares[0] ? 2 : 1), 5)} d`;
    const explains = `${sine}, fitted out of transit, explains ${inPercent(value)} of the depth`;
    // A planet's phase curve or a star turning in step with it can add a sine, but leaves a transit on top.
    return value > THRESHOLD && (1 - value) * snr < Math.max(SIGNIFICANT_SNR, 0.25 * snr)
      ? fail("false-alarm", value, THRESHOLD, `${explains}: the star is varying.`)
      : pass(value, THRESHOLD, `${explains}.`);
  },
};
