import { dot, firstAtOrAfter } from "../stats/descriptive.ts";
import type { FlatCurve } from "./curve.ts";
import { type Transit, transitFlux } from "./transit.ts";

/** How well one event is explained, as the fall in χ² from a smooth baseline alone, with red noise allowed for. */
export interface EventShape {
  asTransit: number;
  /** As a sudden drop that recovers, or a slow sag that ends suddenly: what detectors and pointing jumps make. */
  asGlitch: number;
}

/** A glitch must fit this much better, in χ², to be believed over a transit. */
export const GLITCH_MARGIN = 4;
/** More glitches than this do not line up at one period by chance. */
export const MOST_GLITCHES = 3;

const BINS_PER_DURATION = 12;
const REACH_DURATIONS = 3;
const RECOVERY_DURATIONS = [0.25, 0.5, 1, 2, 5];

interface Bins {
  /** From mid-transit, in durations. */
  offset: number[];
  /** The root of each bin's weight, by which its flux and dip are already multiplied. */
  scale: number[];
  flux: number[];
  dip: number[];
}

function binAround({ time, flux, weight }: FlatCurve, transit: Transit, center: number): Bins {
  const reachDays = Math.max(REACH_DURATIONS * transit.durationDays, 0.25);
  const [from, to] = [firstAtOrAfter(time, center - reachDays), firstAtOrAfter(time, center + reachDays)];
  const bins: Bins = { offset: [], scale: [], flux: [], dip: [] };
  if (from === to) return bins;
  const light = transitFlux(time.subarray(from, to), { ...transit, periodDays: null, epoch: center, depth: 0.5 });
  const binDays = reachDays / (REACH_DURATIONS * BINS_PER_DURATION);
  for (let point = from; point < to; ) {
    let [total, sumTime, sumFlux, sumDip] = [0, 0, 0, 0];
    for (const end = time[point] + binDays; point < to && time[point] <= end; point++) {
      total += weight[point];
      sumTime += weight[point] * (time[point] - center);
      sumFlux += weight[point] * flux[point];
      sumDip += weight[point] * (light[point - from] - 1);
    }
    if (total === 0) continue;
    bins.offset.push(sumTime / total / transit.durationDays);
    bins.scale.push(Math.sqrt(total));
    bins.flux.push(sumFlux / Math.sqrt(total));
    bins.dip.push(sumDip / Math.sqrt(total));
  }
  return bins;
}

/** An orthonormal basis of the parabolas. */
function baselineBasis({ offset, scale }: Bins): number[][] {
  const basis: number[][] = [];
  for (let power = 0; power <= 2; power++) {
    const vector = withoutBasis(
      offset.map((x, at) => scale[at] * x ** power),
      basis,
    );
    const length = Math.sqrt(dot(vector, vector)) || 1;
    basis.push(vector.map((value) => value / length));
  }
  return basis;
}

function withoutBasis(vector: number[], basis: number[][]): number[] {
  return basis.reduce((rest, unit) => {
    const along = dot(rest, unit);
    return rest.map((value, at) => value - along * unit[at]);
  }, vector);
}

/** Sets one transit against the glitches that could mimic it, each fitted together with a baseline. */
export function shapeOfEvent(curve: FlatCurve, transit: Transit, center: number, redNoise: number): EventShape {
  const bins = binAround(curve, transit, center);
  const { offset, scale } = bins;
  if (offset.length < 6) return { asTransit: 0, asGlitch: 0 };
  const basis = baselineBasis(bins);
  const flux = withoutBasis(bins.flux, basis);
  const gainOf = (template: number[]): number => {
    const whole = dot(template, template);
    const own = basis.reduce((left, unit) => left - dot(template, unit) ** 2, whole);
    return own > 1e-6 * whole ? Math.max(0, dot(template, flux)) ** 2 / own / redNoise ** 2 : 0;
  };

  let asGlitch = 0;
  const template = [...offset];
  const nearest = Math.max(0.8, (offset[offset.length - 1] - offset[0]) / offset.length);
  for (const edge of offset.filter((x) => Math.abs(x) < nearest)) {
    for (const recovery of RECOVERY_DURATIONS) {
      const direction = edge < 0 ? 1 : -1;
      for (let at = 0; at < offset.length; at++) {
        const since = direction * (offset[at] - edge);
        template[at] = since < 0 ? 0 : -scale[at] * Math.exp(-since / recovery);
      }
      asGlitch = Math.max(asGlitch, gainOf(template));
    }
  }
  return { asTransit: gainOf(bins.dip), asGlitch };
}
