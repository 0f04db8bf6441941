import type { LightCurve, Source, Star } from "../../lightcurve/types.ts";
import { type Combined, combine, combineWithScatter } from "../../signal/estimates.ts";
import type { Detection } from "../../signal/measure.ts";
import { EARTHS_PER_SUN_RADIUS } from "../../signal/orbit.ts";
import { grazingOf, transitWithDepth } from "../../signal/transit.ts";
import { groupBy } from "../../stats/resampling.ts";
import type { Field } from "./field.ts";

export interface Crowding {
  /** The target's share of the aperture's light; null where nothing says. */
  targetShare: number | null;
  correctedBy: "pipeline" | "header" | "neighbours" | null;
}

export interface SectorDepth extends Crowding {
  sector: number | null;
  /** As a share of the target's own light. */
  depth: Combined;
}

export interface Dilution {
  sectors: SectorDepth[];
  /** What the measured depth is multiplied by: 1 where the files are corrected already. */
  factor: number;
  depth: number;
  radiusEarth: number | null;
}

const DEEPEST = 0.95;

function crowdingOf({ isDilutionCorrected, targetFluxShare, sector }: Source, field: Field | null): Crowding {
  if (isDilutionCorrected) return { targetShare: targetFluxShare, correctedBy: "pipeline" };
  if (targetFluxShare !== null) return { targetShare: targetFluxShare, correctedBy: "header" };
  if (!field) return { targetShare: null, correctedBy: null };
  return { targetShare: field.targetShareBySector.get(sector) ?? field.targetShare, correctedBy: "neighbours" };
}

const factorOf = ({ targetShare, correctedBy }: Crowding): number =>
  correctedBy === "pipeline" ? 1 : 1 / (targetShare ?? 1);

export function sourceAt({ sources }: LightCurve, time: number): Source {
  return sources.findLast(({ startTime }) => startTime <= time) ?? sources[0];
}

/** Takes the neighbours' light out of each sector's depth, unless its pipeline has. */
export function dilutionOf(
  { fit, events, redNoise }: Detection,
  curve: LightCurve,
  star: Star,
  field: Field | null,
): Dilution {
  const sources = Array.from(events.center, (center) => sourceAt(curve, center));
  const factors = sources.map((source) => factorOf(crowdingOf(source, field)));
  const corrected = {
    value: events.depth.value.map((value, at) => value * factors[at]),
    weight: events.depth.weight.map((weight, at) => weight / factors[at] ** 2),
  };
  const sectorOf = (source: Source): number | Source => source.sector ?? source;
  const sectors = [...groupBy(sources, sectorOf)].map(([key, [source]]) => ({
    sector: source.sector,
    ...crowdingOf(source, field),
    depth: combineWithScatter(corrected, redNoise, (at) => sectorOf(sources[at]) === key),
  }));
  const meanFactor =
    1 / combine({ value: Float64Array.from(factors, (own) => 1 / own), weight: events.depth.weight }, 1).value;
  const factor = Math.min(meanFactor, Math.max(1, DEEPEST / fit.depth));
  const depth = fit.depth * factor;
  const { radiusRatio } = factor > 1 + 1e-9 ? transitWithDepth(fit, depth, fit.limb, grazingOf(fit)) : fit;
  return {
    sectors,
    factor,
    depth,
    radiusEarth: star.radiusSun && radiusRatio * star.radiusSun * EARTHS_PER_SUN_RADIUS,
  };
}
