import { ExovetError } from "../base/errors.ts";
import type { Keywords } from "../formats/columns.ts";
import { BKJD_OFFSET, BTJD_OFFSET, KEPLER_CADENCES_DAYS } from "./missions.ts";
import type { ReadOptions } from "./read-options.ts";
import type { Mission, TimeSystem } from "./types.ts";

const MJD_OFFSET = 2400000.5;
const UNIX_EPOCH_JD = 2440587.5;
const SECONDS_PER_DAY = 86400;

const system = (name: string, offsetDays: number, isBarycentric: boolean): TimeSystem => ({
  name,
  offsetDays,
  isBarycentric,
});

export const TIME_SYSTEMS: Record<NonNullable<ReadOptions["timeSystem"]>, TimeSystem> = {
  bjd: system("BJD", 0, true),
  btjd: system("BTJD", BTJD_OFFSET, true),
  bkjd: system("BKJD", BKJD_OFFSET, true),
  bmjd: system("BMJD", MJD_OFFSET, true),
  rjd: system("BJD - 2400000", 2400000, true),
  hjd: system("HJD", 0, false),
  jd: system("JD", 0, false),
  mjd: system("MJD", MJD_OFFSET, false),
  unknown: system("unknown", 0, false),
};

export const UNIX_TIME = system("Unix time", UNIX_EPOCH_JD, false);

/** Seconds since 1970, from 1986 to 2096. */
export const isUnixTime = (time: number): boolean => time > 5e8 && time < 4e9;

export const isJulianDate = (time: number): boolean => time > 2.3e6 && time < 2.6e6;

/** The system that a column's name or unit states, such as "time_btjd" or "BJD - 2457000". */
export function timeSystemNamed(label: string): TimeSystem | null {
  const text = label.toLowerCase().replace(/(?<=[a-z])\.(?=[a-z\s_-]|$)/g, "");
  const kind = /btjd|tbjd|tjd|bkjd|bmjd|rjd|bjd|hjd|mjd|jd/.exec(text)?.[0].replace(/^(?:tb|t)jd$/, "btjd");
  const named = kind ? TIME_SYSTEMS[kind as keyof typeof TIME_SYSTEMS] : null;
  const offset = /(?<!\d)2,?4\d\d,?\d{3}(?:\.\d+)?(?!\d)/.exec(text)?.[0].replaceAll(",", "");
  return offset ? withOffset(Number(offset), named ?? TIME_SYSTEMS.bjd) : named;
}

function withOffset(offsetDays: number, base: TimeSystem): TimeSystem {
  if (offsetDays === base.offsetDays) return base;
  const { name, isBarycentric } = base;
  const same = Object.values(TIME_SYSTEMS).find(
    (s) => s.offsetDays === offsetDays && s.isBarycentric === isBarycentric,
  );
  return same ?? system(`${name} - ${offsetDays}`, offsetDays, isBarycentric);
}

/** The system that FITS keywords state. */
export function timeSystemInHeader(keywords: Keywords): TimeSystem | null {
  const whole = keywords.number("BJDREFI") ?? keywords.number("BJDREF");
  if (whole !== null) return withOffset(whole + (keywords.number("BJDREFF") ?? 0), TIME_SYSTEMS.bjd);
  const modified = keywords.number("MJDREFI") ?? keywords.number("MJDREF");
  const offset =
    modified === null ? keywords.number("JDREF") : modified + (keywords.number("MJDREFF") ?? 0) + MJD_OFFSET;
  if (offset === null) return null;
  const isBarycentric = /^(?:SOLARSYSTEM|BARYCENT)/i.test(keywords.text("TIMEREF") ?? keywords.text("TREFPOS") ?? "");
  return withOffset(offset, isBarycentric ? TIME_SYSTEMS.bjd : TIME_SYSTEMS.jd);
}

/** Days per unit of a column, from a name or unit such as "time_s" or "hours". */
export function daysPerUnit(label: string): number {
  const words = label.toLowerCase().split(/[^a-z]+/);
  const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  if (has(/^(?:s|secs?|seconds?)$/)) return 1 / SECONDS_PER_DAY;
  if (has(/^(?:mins?|minutes?)$/)) return 1 / 1440;
  return has(/^(?:h|hrs?|hours?)$/) ? 1 / 24 : 1;
}

/** The Julian date of an ISO date, which is UTC unless it says otherwise; NaN for other text. */
export function julianDateOf(text: string): number {
  const [, day, clock = "00:00", zone = "Z"] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?) ?(Z|[-+]\d\d:?\d\d)?)?(?: UTC)?$/.exec(text) ?? [];
  return day
    ? UNIX_EPOCH_JD + Date.parse(`${day}T${clock.replace(",", ".")}${zone}`) / (1000 * SECONDS_PER_DAY)
    : Number.NaN;
}

/** The usual step between rising times, from a sample of the steps; 0 for a single point. */
export function cadenceOf(time: Float64Array): number {
  const count = Math.min(time.length - 1, 101);
  const steps = new Float64Array(Math.max(count, 0));
  for (let sample = 0; sample < count; sample++) {
    // The golden ratio spreads the samples without falling into step with a pattern of gaps.
    const at = count < 101 ? sample : Math.floor(((sample * 0.618033988749895) % 1) * (time.length - 1));
    steps[sample] = time[at + 1] - time[at];
  }
  return steps.sort()[count >> 1] ?? 0;
}

const isNear = (value: number, target: number): boolean => Math.abs(value / target - 1) < 0.004;

/** Kepler's two cadences are its own. TESS's are round numbers, so its dates must fit too. */
export function missionByCadence(cadenceDays: number, time: number): Mission | null {
  if (KEPLER_CADENCES_DAYS.some((days) => isNear(cadenceDays, days))) return "Kepler";
  const isTessCadence = [20, 120, 200, 600, 1800].some((seconds) => isNear(cadenceDays * SECONDS_PER_DAY, seconds));
  return isTessCadence && fitsMission("TESS", time) ? "TESS" : null;
}

const fitsMission = (mission: Mission, time: number): boolean =>
  mission === "TESS" ? time > 1325 && time < 9000 : time > 120 && time < 3600;

export interface TimeEvidence {
  /** The option, or else what the column or the header states. */
  stated: TimeSystem | null;
  isChosen: boolean;
  /** One of the times, in days. */
  typical: number;
  mission: Mission | null;
}

/** Believes a stated system only where it makes a Julian date of the times. */
export function settleTimeSystem(evidence: TimeEvidence, name: string, warnings: string[]): TimeSystem {
  const { stated, isChosen, typical, mission } = evidence;
  if (stated && (stated.name === "unknown" || isJulianDate(typical + stated.offsetDays))) return stated;
  if (stated && isChosen) {
    throw new ExovetError("input", `${name}: a time of ${typical} cannot be ${stated.name}. Check --time-system.`);
  }
  if (isJulianDate(typical)) return stated?.isBarycentric === false ? TIME_SYSTEMS.jd : TIME_SYSTEMS.bjd;
  const unsaid = `${name} does not say what its times count from`;
  if (mission && fitsMission(mission, typical)) {
    const usual = mission === "TESS" ? TIME_SYSTEMS.btjd : TIME_SYSTEMS.bkjd;
    warnings.push(`${unsaid}; they fit ${mission}, and are read as ${usual.name}. --time-system overrules this.`);
    return usual;
  }
  warnings.push(`${unsaid}, so epochs are in days on its own scale. --time-system settles this.`);
  return TIME_SYSTEMS.unknown;
}
