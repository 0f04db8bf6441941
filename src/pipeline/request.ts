import { Compute } from "../base/compute.ts";
import { ExovetError } from "../base/errors.ts";
import { isJulianDate } from "../lightcurve/time-system.ts";
import type { LightCurve, ListedSignal, Star } from "../lightcurve/types.ts";
import { type Ephemeris, HOURS_PER_DAY } from "../signal/curve.ts";
import type { DetrendOptions } from "../signal/detrend.ts";
import type { ScoreOptions } from "./options.ts";

/** A signal to score. What is null is to be found, or, for the period, marks a single transit. */
export interface GivenSignal {
  name: string | null;
  periodDays: number | null;
  epoch: number | null;
  durationDays: number | null;
  /** Half of the last digit that was written, in the period and in the epoch. */
  rounding: { periodDays: number; epoch: number };
}

/** The options, tables and header, settled into one job for one star. */
export interface StarRequest {
  star: Star;
  given: GivenSignal[];
  search: { shortestDays: number; longestDays: number } | null;
  detrend: DetrendOptions;
  compute: Compute;
  warnings: string[];
}

export const DEFAULT_SHORTEST_PERIOD_DAYS = 0.2;
const FARTHEST_EPOCH_DAYS = 40_000;
const MOST_GIVEN_SIGNALS = 100;

export async function settleRequest(curve: LightCurve, options: ScoreOptions): Promise<StarRequest> {
  const warnings = [...curve.warnings];
  const own = signalInOptions(curve, options);
  const listed = await listedSignals(curve, options, own !== null, warnings);
  if (listed.length > MOST_GIVEN_SIGNALS) {
    const advice = "Does the table have a column of star ids?";
    throw new ExovetError(
      "limit",
      `${listed.length} signals for one star are past the limit of ${MOST_GIVEN_SIGNALS}. ${advice}`,
    );
  }
  const given = listed.map((row) => givenSignal(curve, row.name, row.periodDays, row.epoch, row.durationHours));
  if (own) given.unshift(own);
  const star = await settleStar(curve, options, listed, warnings);
  if (star.radiusSun === null) {
    warnings.push("The star's radius is not known, so neither is a planet's. Give --radius, or --stars with a table.");
  }
  return {
    star,
    given,
    search: (options.search ?? given.length === 0) ? periodRange(curve, options) : null,
    detrend: { spacingDays: options.detrendDays, excluded: excludedTimes(curve, options.mask) },
    compute: new Compute(options),
    warnings,
  };
}

/** Takes a Julian date, or a time in the file's own system, to the scale of the curve's times. */
function onCurveTime(given: number, { time, timeSystem }: LightCurve, what: string): number {
  const settled = isJulianDate(given) ? given : given + timeSystem.offsetDays;
  if (Math.abs(settled - time[0]) < FARTHEST_EPOCH_DAYS) return settled;
  const advice =
    timeSystem.name === "unknown"
      ? "The file does not say what its times are: give it in the file's own numbers, or name them with --time-system."
      : `Give it as a full Julian date${timeSystem.offsetDays === 0 ? "" : `, or in ${timeSystem.name}`}.`;
  throw new ExovetError(
    "input",
    `${what} ${given} is far from the data, which start at ${time[0].toFixed(2)}. ${advice}`,
  );
}

function roundingOf(value: number | null): number {
  return value === null
    ? 0
    : 0.5 * 10 ** -Math.max(1, String(Number(value.toPrecision(14))).split(".")[1]?.length ?? 0);
}

function givenSignal(
  curve: LightCurve,
  name: string | null,
  periodDays: number | null,
  epoch: number | null,
  durationHours: number | null,
): GivenSignal {
  return {
    name,
    periodDays,
    epoch: epoch === null ? null : onCurveTime(epoch, curve, name ? `${name}: the epoch` : "The epoch"),
    durationDays: durationHours === null ? null : durationHours / HOURS_PER_DAY,
    rounding: { periodDays: roundingOf(periodDays), epoch: roundingOf(epoch) },
  };
}

function signalInOptions(curve: LightCurve, { period, epoch, duration }: ScoreOptions): GivenSignal | null {
  if (period === undefined && epoch === undefined && duration === undefined) return null;
  if (period === undefined && (epoch === undefined || duration === undefined)) {
    throw new ExovetError("usage", "Give a period, or both an epoch and a duration for a single transit.");
  }
  if (period !== undefined && duration !== undefined && duration >= period * HOURS_PER_DAY) {
    throw new ExovetError("usage", `A transit of ${duration} hours does not fit in a period of ${period} days.`);
  }
  return givenSignal(curve, null, period ?? null, epoch ?? null, duration ?? null);
}

async function listedSignals(
  curve: LightCurve,
  { candidates, search }: ScoreOptions,
  hasOwn: boolean,
  warnings: string[],
): Promise<ListedSignal[]> {
  if (typeof candidates !== "string") return candidates ?? (hasOwn ? [] : (curve.listedSignals ?? []));
  const { readSignalTable } = await import("../lightcurve/signal-table.ts");
  const { signals, unusable } = (await readSignalTable(candidates)).of(curve.id);
  const problems = unusable.map((row) => row.message);
  warnings.push(...problems);
  if (signals.length > 0) return signals;
  const none = `${candidates} lists no usable signal of ${curve.id ?? "this star, whose file does not name it"}.`;
  if (!hasOwn && !search)
    throw new ExovetError("input", [none, ...problems, "Add --search to look for some."].join(" "));
  warnings.push(none);
  return [];
}

/** Options come first, then the table of stars, the table of candidates and the header. */
async function settleStar(
  curve: LightCurve,
  options: ScoreOptions,
  listed: ListedSignal[],
  warnings: string[],
): Promise<Star> {
  const { stars, teff, radius, radiusError, logg, mass } = options;
  const tabled =
    typeof stars === "string"
      ? (await (await import("../lightcurve/star-table.ts")).readStarTable(stars)).starOf(curve.id)
      : stars;
  if (typeof stars === "string" && Object.keys(tabled ?? {}).length === 0)
    warnings.push(`${stars} has no usable values for ${curve.id ?? "this star"}. Check its id, and the units.`);
  const chosen = { teffK: teff, radiusSun: radius, radiusSunError: radiusError, logg, massSun: mass };
  const star = { ...curve.star };
  for (const source of [listed[0]?.star, tabled, chosen]) {
    // A new radius outdates the old one's error, and a new gravity the old mass.
    if (source?.radiusSun) star.radiusSunError = null;
    if (source?.logg) star.massSun = null;
    Object.assign(
      star,
      Object.fromEntries(Object.entries(source ?? {}).filter(([, value]) => typeof value === "number")),
    );
  }
  return star;
}

export function periodRange(
  { time }: LightCurve,
  { minPeriod, maxPeriod }: ScoreOptions,
): { shortestDays: number; longestDays: number } {
  const shortestDays = minPeriod ?? Math.min(DEFAULT_SHORTEST_PERIOD_DAYS, (maxPeriod ?? Infinity) / 2);
  if (maxPeriod !== undefined && maxPeriod <= shortestDays) {
    throw new ExovetError(
      "usage",
      `The longest period (${maxPeriod} d) must be above the shortest (${shortestDays} d).`,
    );
  }
  return {
    shortestDays,
    longestDays: Math.max(shortestDays, Math.min(maxPeriod ?? Infinity, time[time.length - 1] - time[0])),
  };
}

export function excludedTimes(curve: LightCurve, mask: string | undefined): Ephemeris[] {
  return (mask?.split(",") ?? []).map((range) => {
    const [from, to] = range.split(":").map((time) => onCurveTime(Number(time), curve, "The masked time"));
    if (!(to > from))
      throw new ExovetError("usage", `The masked range ${range} must run from an earlier time to a later one.`);
    return { periodDays: null, epoch: (from + to) / 2, durationDays: to - from };
  });
}
