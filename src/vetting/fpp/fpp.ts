import { kernel } from "../../base/addon.ts";
import { rounded } from "../../base/text.ts";
import type { Fpp } from "../../base/vet-result.ts";
import { UNKNOWN_STAR } from "../../lightcurve/star.ts";
import { periodFor } from "../../signal/orbit.ts";
import { standardDeviation, sum } from "../../stats/descriptive.ts";
import type { Dilution } from "../neighbours/dilution.ts";
import type { Suspect } from "../neighbours/suspects.ts";
import type { Evidence, NamedOutcome } from "../test.ts";
import { type BinnedDip, binDip } from "./binned-dip.ts";
import { type EclipseLimits, eclipseLimitsOf } from "./eclipse-limits.ts";
import { type Host, hostOf } from "./host.ts";
import { likelihoodAt, type Surroundings, unseenStars } from "./unseen-stars.ts";

export interface FppEvidence extends Evidence, Omit<Surroundings, "mission"> {
  tests: NamedOutcome[];
  dilution: Dilution;
  suspects: Suspect[];
}

type ScenarioName = Fpp["scenarios"][number]["name"];

interface KernelInput {
  dip: BinnedDip;
  /** The target first. `light` is a star's in the aperture, over the target's. */
  hosts: (Host & { light: number })[];
  companions: Float64Array;
  background: Float64Array;
  limits: EclipseLimits;
  durationSlack: number;
  odds: Float64Array;
  seed: number;
}

const weighScenarios = kernel<KernelInput, { evidence: Float64Array }>("weighScenarios");

/** In the kernel's order. */
const UNSEEN = ["hierarchical-binary", "hierarchical-binary-2p", "background-binary", "background-binary-2p"] as const;
const OF_A_HOST = ["planet", "eclipsing-binary", "eclipsing-binary-2p"] as const;
const PLANET = UNSEEN.length;
const MOST_NEIGHBOURS = 60;
/** The least that one failed test leaves of a scenario, since no test's errors are Gaussian that far out. */
const LEAST_ODDS = 1e-8;

/** Null where no scenario can make the dip at all. */
export function falsePositiveProbability(evidence: FppEvidence, seed: number): Fpp | null {
  const { lightCurve, star, fit, dilution, location, field, suspects } = evidence;
  const host = hostOf(star);
  const unseen = unseenStars({ ...evidence, mission: lightCurve.mission }, host);
  const periodDays = fit.periodDays ?? guessPeriod(evidence, host);
  const possible = suspects.filter(({ status }) => status === "possible" || status === "ruled-out");
  const oddsOf = ({ sigmas }: Suspect): number => likelihoodAt(sigmas ?? 0);
  const neighbours = possible.toSorted((a, b) => oddsOf(b) * b.light - oddsOf(a) * a.light).slice(0, MOST_NEIGHBOURS);
  const neighbourHosts = neighbours.map(({ star: own, light }) => ({ ...hostOf({ ...UNKNOWN_STAR, ...own }), light }));

  const failure = (...names: string[]): number => oddsAfter(evidence.tests.filter(({ name }) => names.includes(name)));
  // A secondary eclipse was looked for at every phase, which gives noise that many chances to make one.
  const oneEclipse = Math.min(1, (failure("secondary") * periodDays) / fit.durationDays);
  const onePeriod = failure("odd-even", "odd-even-timing");
  const oddsByLight = (name: ScenarioName): number =>
    name === "planet" ? oneEclipse * onePeriod : name.endsWith("2p") ? oneEclipse : onePeriod;
  // Without difference images, the light curve's own centroid can still say that the dip is not on the target.
  const byMoments = !location && failure("centroid") < 1 ? 1e-3 : 1;
  const onTarget = location ? likelihoodAt(location.sigmas) : byMoments;
  const scenarios = [
    ...UNSEEN.map((name) => ({ name, neighbour: null, odds: name.startsWith("hierarchical") ? byMoments : 1 })),
    ...OF_A_HOST.map((name) => ({ name, neighbour: null, odds: onTarget })),
    ...neighbours.flatMap((own) => OF_A_HOST.map((name) => ({ name, neighbour: own.id, odds: oddsOf(own) }))),
  ];

  const { evidence: estimates } = weighScenarios({
    dip: binDip(evidence, lightCurve, periodDays, dilution.factor),
    hosts: [{ ...host, light: 1 }, ...neighbourHosts],
    companions: unseen.companions,
    background: unseen.background,
    limits: eclipseLimitsOf(evidence, dilution.factor),
    durationSlack: fit.periodDays === null ? 0.4 : 0,
    odds: Float64Array.from(scenarios, ({ name, odds }) => odds * oddsByLight(name)),
    seed,
  });
  const total = sum(estimates);
  if (!(total > 0 && Number.isFinite(total))) return null;
  const batches = Array.from({ length: estimates.length / scenarios.length }, (_, batch) =>
    estimates.subarray(batch * scenarios.length, (batch + 1) * scenarios.length).map((value) => value / total),
  );
  const weighed = scenarios.map(({ name, neighbour }, at) => ({
    name,
    neighbour,
    probability: sum(batches.map((batch) => batch[at])),
  }));
  const value = Math.min(1, sum(weighed.filter((_, at) => at !== PLANET).map(({ probability }) => probability)));
  const excesses = batches.map((batch) => (1 - value) * sum(batch) - batch[PLANET]);

  const guessed = neighbourHosts.filter(({ assumption }) => assumption !== null).length;
  const assumptions = [
    host.assumption,
    ...unseen.assumptions,
    fit.periodDays === null && `A single transit has no period, so it is taken as ${rounded(periodDays, 2)} d.`,
    !field && "Without a table of neighbours, the aperture is taken to hold the usual stars for this part of the sky.",
    guessed > 0 && `The table does not give the size of ${guessed} of the neighbours, so they are taken as dwarfs.`,
    possible.length > neighbours.length &&
      `Only the likeliest ${neighbours.length} of ${possible.length} neighbours are weighed.`,
  ];
  return {
    value,
    error: standardDeviation(excesses) * Math.sqrt(batches.length),
    nearby: sum(weighed.filter(({ neighbour }) => neighbour !== null).map(({ probability }) => probability)),
    scenarios: weighed.sort((a, b) => b.probability - a.probability),
    assumptions: assumptions.filter((sentence) => typeof sentence === "string"),
  };
}

/** What failed tests leave of the scenarios that they speak against. Their values are in σ. */
function oddsAfter(tests: NamedOutcome[]): number {
  const sigmas = Math.max(0, ...tests.map(({ status, value }) => (status === "fail" ? (value ?? 0) : 0)));
  return Math.max(LEAST_ODDS, Math.exp(-(sigmas ** 2) / 2));
}

function guessPeriod({ fit, shortestPeriodDays }: Evidence, { massSun, radiusSun }: Host): number {
  const circular = periodFor(fit.durationDays, massSun / radiusSun ** 3, 0.87 + fit.radiusRatio);
  return Math.max(circular, shortestPeriodDays ?? 0, 4 * fit.durationDays);
}
