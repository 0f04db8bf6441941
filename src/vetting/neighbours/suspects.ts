import type { VettedCandidate } from "../../base/vet-result.ts";
import { bareId } from "../../lightcurve/neighbour-table.ts";
import { OFF_TARGET_SIGMAS } from "../pixels/difference-image.ts";
import { type Location, sigmasFrom } from "../pixels/locate.ts";
import type { Field, Neighbour } from "./field.ts";

/** A neighbour, weighed as the source of one dip. */
export interface Suspect extends Neighbour {
  /** The share of its own light that it would have to lose. */
  neededDepth: number;
  /** From where the difference images put the dip; null without them. */
  sigmas: number | null;
  status: NonNullable<VettedCandidate["neighbours"]>[number]["status"];
}

/** `depth` is a share of the target's own light. */
export function suspectsOf(field: Field, depth: number, location: Location | null, cleared: string[]): Suspect[] {
  const clearedIds = new Set(cleared.map(bareId));
  const sigmasTo = location && sigmasFrom(location);
  return field.neighbours.map((neighbour) => {
    const neededDepth = depth / neighbour.light;
    const sigmas = sigmasTo?.(neighbour) ?? null;
    let status: Suspect["status"] = "possible";
    if (sigmas !== null && sigmas > OFF_TARGET_SIGMAS) status = "ruled-out";
    if (neededDepth > 1) status = "too-faint";
    if (clearedIds.has(bareId(neighbour.id))) status = "cleared";
    return { ...neighbour, neededDepth, sigmas, status };
  });
}
