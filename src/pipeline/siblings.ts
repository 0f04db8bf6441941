import { rounded } from "../base/text.ts";
import { MOST_ORBITS_IN_STEP } from "../signal/harmonics.ts";
import type { Measurement } from "../signal/measure.ts";
import { SIGNIFICANT_SNR } from "../vetting/test.ts";
import { findSignals } from "./find-signals.ts";
import type { StarRequest } from "./request.ts";
import type { Workspace } from "./workspace.ts";

/** Hardly any planet with a sibling makes a deeper dip, so plain binaries are spared the search. */
const DEEPEST_SIBLING = 0.03;

/** Over a few orbits, the transits of a planet that nobody listed can pass for a secondary eclipse. */
export function mayHaveSibling({ snr, events, folded }: Measurement): boolean {
  const depth = folded?.scan.secondary?.depth ?? Number.POSITIVE_INFINITY;
  return snr >= SIGNIFICANT_SNR && events.orbit.length <= MOST_ORBITS_IN_STEP && depth < DEEPEST_SIBLING;
}

/** Searches, though nobody asked, only to mask what it finds while the given signals are judged. */
export function maskSiblings(workspace: Workspace, request: StarRequest, search: StarRequest["search"]): void {
  findSignals(workspace, { ...request, search, warnings: [] });
  for (const signal of workspace.signals.filter(({ given }) => given === null)) {
    const { periodDays, epoch } = signal.transit;
    const which = periodDays === null ? `at ${epoch.toFixed(3)}` : `with a period of ${rounded(periodDays, 5)} d`;
    if (workspace.settle(signal).snr >= SIGNIFICANT_SNR)
      request.warnings.push(`Another signal, ${which}, was masked. Add --search to score it.`);
  }
}
