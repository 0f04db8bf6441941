import { combine, snrOf } from "./estimates.ts";
import { measureEvents } from "./events.ts";
import type { Detection } from "./measure.ts";
import { periodFor, scaledAxisFor, scaledAxisOf } from "./orbit.ts";
import { grazingOf, type Transit } from "./transit.ts";

export interface PeriodAlias {
  periodDays: number;
  probability: number;
}

/** An alias is ruled out once it fits this much worse than the best, in χ². */
const WORST_CHI_SQUARE = 12;
const MOST_ALIASES = 400;

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}

/** The orbits whose transits have enough data to show the signal. */
function seenOrbits({ events, fit, redNoise }: Detection): number[] {
  const least = Math.min(
    1.5,
    (0.3 * fit.depth * Math.sqrt(events.depth.weight.reduce((a, b) => Math.max(a, b), 0))) / redNoise,
  );
  return Array.from(events.orbit).filter(
    (_, at) => (fit.depth * Math.sqrt(events.depth.weight[at])) / redNoise > least,
  );
}

/** The longest period that gives the same transits. It differs from the fit's where the others fall in gaps. */
export function longestEquivalent(detection: Detection): Transit {
  const { fit } = detection;
  const orbits = seenOrbits(detection);
  const multiple = orbits.reduce((divisor, orbit) => greatestCommonDivisor(divisor, orbit - orbits[0]), 0);
  if (fit.periodDays === null || multiple <= 1) return fit;
  return { ...fit, periodDays: multiple * fit.periodDays, epoch: fit.epoch + orbits[0] * fit.periodDays };
}

/** Periods that fit the transits already seen: whole fractions of this one, and other counts across the longest gap. */
function* trialsOf(detection: Detection, shortestDays: number): Generator<Transit> {
  const { fit, snr } = detection;
  const orbits = seenOrbits(detection);
  if (fit.periodDays === null || orbits.length < 2) return;
  const longest = longestEquivalent(detection);
  const longestDays = longest.periodDays ?? fit.periodDays;
  // Many transits in a row leave no gap for others to hide in.
  const mostParts = orbits.length > 12 ? 1 : Math.min(longestDays / Math.max(shortestDays, 4 * fit.durationDays), 4000);
  for (let parts = 1; parts <= Math.max(1, mostParts); parts++) yield { ...longest, periodDays: longestDays / parts };

  let split = 1;
  for (let at = 2; at < orbits.length; at++)
    if (orbits[at] - orbits[at - 1] > orbits[split] - orbits[split - 1]) split = at;
  const middleOf = (part: number[]): number => part[part.length >> 1];
  const [early, late] = [middleOf(orbits.slice(0, split)), middleOf(orbits.slice(split))];
  const widest = Math.max(orbits[split - 1] - orbits[0], orbits[orbits.length - 1] - orbits[split]);
  if (widest === 0) return;
  // One orbit more across the gap slips the transits on either side by this much, which their timing may not notice.
  const slipDays = (fit.periodDays * widest) / (late - early);
  const reach = Math.min(MOST_ALIASES / 2, (2 * fit.durationDays * Math.min(1, 15 / snr)) / slipDays);
  for (let extra = -Math.floor(reach); extra <= reach; extra++) {
    if (extra === 0 || late - early + extra < 1) continue;
    const periodDays = (fit.periodDays * (late - early)) / (late - early + extra);
    yield { ...fit, epoch: fit.epoch + early * fit.periodDays, periodDays };
  }
}

/** Short periods transit more often and are more common, and the duration must suit the star. */
function priorOf(transit: Transit, periodDays: number, densitySun: number | null): number {
  // The speed across the star, over a circular orbit's. Eccentricity and an unsure impact parameter spread it.
  const speed = densitySun === null ? 1 : scaledAxisOf(transit, periodDays) / scaledAxisFor(periodDays, densitySun);
  return periodDays ** (-8 / 3) * (1 + (Math.log(speed) / 0.3) ** 2 / 3) ** -2;
}

/** Every period that the data allow, likeliest first. One entry means that the period is unique. */
export function findAliases(
  detection: Detection,
  shortestDays: number,
  densitySun: number | null,
): (PeriodAlias & { transit: Transit })[] {
  const { curve, redNoise, snr } = detection;
  const survivors: { transit: Transit; periodDays: number; probability: number }[] = [];
  for (const transit of trialsOf(detection, shortestDays)) {
    const loss = snr ** 2 - Math.max(0, snrOf(combine(measureEvents(curve, transit).depth, redNoise))) ** 2;
    if (loss > WORST_CHI_SQUARE || transit.periodDays === null) continue;
    const probability =
      Math.exp(-Math.max(loss, -WORST_CHI_SQUARE) / 2) * priorOf(transit, transit.periodDays, densitySun);
    survivors.push({ transit, periodDays: transit.periodDays, probability });
    if (survivors.length === MOST_ALIASES) break;
  }
  const total = survivors.reduce((sum, { probability }) => sum + probability, 0);
  return survivors
    .map((alias) => ({ ...alias, probability: alias.probability / total }))
    .sort((a, b) => b.probability - a.probability);
}

/** The shortest period at which every other transit of a lone event would have fallen where there are no data. */
export function shortestUnseenPeriod({ curve: { time }, fit: { epoch, durationDays } }: Detection): number {
  const distances: [near: number, far: number][] = [];
  for (let from = 0, point = 1; point <= time.length; point++) {
    if (point < time.length && time[point] - time[point - 1] < Math.max(durationDays / 2, 0.05)) continue;
    const [start, end] = [time[from] - epoch, time[point - 1] - epoch];
    if (end > 0) distances.push([Math.max(start, 0), end]);
    if (start < 0) distances.push([Math.max(-end, 0), -start]);
    from = point;
  }
  let periodDays = 2 * durationDays;
  for (let hasMoved = true; hasMoved; ) {
    hasMoved = false;
    for (const [near, far] of distances) {
      const orbit = Math.floor(far / periodDays);
      if (orbit < 1 || orbit * periodDays < near) continue;
      periodDays = (far / orbit) * (1 + 1e-9);
      hasMoved = true;
    }
  }
  return periodDays;
}

/** The periods that a single transit's duration allows, for speeds from 0.7 to 1.5 times a circular orbit's. */
export function periodRangeOf(
  { fit, redNoise }: Detection,
  shortestDays: number,
  densitySun: number | null,
): { shortest: number; longest: number | null } {
  if (densitySun === null) return { shortest: shortestDays, longest: null };
  const chordAt = (sigmas: number): number => {
    const grazingSquared = grazingOf(fit) ** 2 + sigmas * redNoise * fit.errors.grazingSquared;
    return (1 + fit.radiusRatio) * Math.sqrt(1 - Math.min(0.95, Math.max(0, grazingSquared)));
  };
  const shortest = Math.max(shortestDays, periodFor(0.7 * fit.durationDays, densitySun, chordAt(-2)));
  const longest = periodFor(1.5 * fit.durationDays, densitySun, chordAt(2));
  return { shortest, longest: longest > shortest ? longest : null };
}
