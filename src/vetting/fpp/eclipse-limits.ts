import { compareParities } from "../flux/odd-even.ts";
import type { Evidence } from "../test.ts";

/** What the rest of the light curve says of a binary. Depths are shares of the target's own light. */
export interface EclipseLimits {
  /** The deepest secondary eclipse that it allows. */
  secondaryDepth: number;
  /** The share of the orbit in which one could hide. */
  unseenPhases: number;
  /** The largest difference between odd and even eclipses that it allows. */
  oddEvenDepth: number;
}

/** `factor` takes the neighbours' light out. */
export function eclipseLimitsOf(evidence: Evidence, factor: number): EclipseLimits {
  const { folded, events, fit } = evidence;
  const dip = folded && (folded.scan.secondary ?? folded.scan.strongestDip);
  const parities = folded && compareParities(evidence, events.depth);
  const difference = parities && Math.abs(parities.odd.value - parities.even.value) + 2 * parities.error;
  return {
    secondaryDepth: dip ? factor * (Math.max(0, dip.depth) + 2 * dip.error) : 1,
    unseenPhases: folded ? emptyShare(folded.scan.sums.weight, fit.durationDays / folded.fold.periodDays) : 1,
    oddEvenDepth: difference ? factor * Math.max(difference, 0.01 * fit.depth) : 1,
  };
}

/** The share of stretches of the orbit, each half as long as the transit, that hold no point. */
function emptyShare(weight: Float64Array, dutyCycle: number): number {
  const length = Math.ceil((weight.length * dutyCycle) / 2);
  let empty = 0;
  for (let start = 0; start < weight.length; start += length) {
    if (weight.subarray(start, start + length).every((own) => own === 0)) empty += length;
  }
  return Math.min(1, empty / weight.length);
}
