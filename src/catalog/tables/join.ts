import { ExovetError } from "../../base/errors.ts";
import { looseName } from "../../formats/columns.ts";
import type { StarTable } from "../../lightcurve/star-table.ts";
import { groupBy } from "../../stats/resampling.ts";
import { indices } from "../arrays.ts";
import type { CandidateTable } from "./candidate-table.ts";
import { STAR_QUANTITIES } from "./quantities.ts";

/** For each row of one table, its row in another, or -1. */
type Matches = Int32Array;

const PERIOD_TOLERANCE = 0.005;
const LEAST_AGREEMENT = 0.95;

const countOf = (matches: Matches): number => matches.reduce((count, row) => count + Number(row >= 0), 0);

/** Catalogues often differ by a factor of two over a binary's period. */
function periodGap(first: number, second: number): number {
  const octaves = Math.abs(Math.log2(first / second));
  return Math.min(octaves, Math.abs(octaves - 1) + 1e-9) * Math.LN2;
}

/** A bare number matches a catalogue's id. */
function starKeys(table: CandidateTable, other: CandidateTable): (string | null)[] | null {
  const isBare = [table, other].some(({ starIds }) => /^\d+$/.test(starIds?.find(Boolean) ?? ""));
  return table.starIds?.map((id) => id && looseName(isBare ? id.replace(/^[A-Z]+ (?=\d+$)/, "") : id)) ?? null;
}

function matchKeys(keys: readonly (string | null)[], otherKeys: readonly (string | null)[]): Matches {
  const rows = new Map(otherKeys.map((key, row) => [key, row] as const).reverse());
  return Int32Array.from(keys, (key) => (key ? (rows.get(key) ?? -1) : -1));
}

/** The cumulative KOI table numbers its signals by several searches; the commonest is the latest. */
function isOfMainDelivery(table: CandidateTable): (row: number) => boolean {
  const deliveries = table.source.optionalStrings("koi_tce_delivname");
  if (!deliveries) return () => true;
  const [[main]] = [...groupBy(deliveries, (name) => name).values()].sort((a, b) => b.length - a.length);
  return (row) => deliveries[row] === main;
}

function byName(table: CandidateTable, other: CandidateTable): Matches | null {
  const keysOf = ({ names }: CandidateTable): string[] => names?.map((name) => name.toLowerCase()) ?? [];
  const [keys, otherKeys] = [keysOf(table), keysOf(other)];
  // Names such as "b" repeat from star to star.
  const isUnique = new Set(otherKeys.filter(Boolean)).size === otherKeys.filter(Boolean).length;
  return isUnique ? matchKeys(keys, otherKeys) : null;
}

function byNumber(table: CandidateTable, other: CandidateTable): Matches | null {
  const keysOf = (own: CandidateTable, rival: CandidateTable): (string | null)[] => {
    const [stars, numbers, isMain] = [starKeys(own, rival), own.values("number"), isOfMainDelivery(own)];
    return numbers && stars
      ? stars.map((star, row) => (star && numbers[row] && isMain(row) ? `${star}/${numbers[row]}` : null))
      : [];
  };
  const matches = matchKeys(keysOf(table, other), keysOf(other, table));
  const [periods, otherPeriods] = [table.values("periodDays"), other.values("periodDays")];
  if (!periods || !otherPeriods) return matches;
  // Two searches number a star's signals differently, and the periods show it.
  const agreeing = matches.filter((match, row) => periodGap(periods[row], otherPeriods[match]) < PERIOD_TOLERANCE);
  return agreeing.length >= LEAST_AGREEMENT * countOf(matches) ? matches : null;
}

function byPeriod(table: CandidateTable, other: CandidateTable): Matches | null {
  const [stars, otherStars] = [starKeys(table, other), starKeys(other, table)];
  if (!stars || !otherStars) return null;
  const [periods, otherPeriods] = [table.values("periodDays"), other.values("periodDays")];
  const rowsOfStar = groupBy(indices(other.rowCount), (row) => otherStars[row]);
  return Int32Array.from(stars, (star, row) => {
    const rivals = (star && rowsOfStar.get(star)) || [];
    // With no period to tell signals apart, a row that is alone on its star speaks for the whole star.
    if (!periods || !otherPeriods) return rivals.length === 1 && !other.values("number") ? rivals[0] : -1;
    const gapTo = (rival: number): number => periodGap(periods[row], otherPeriods[rival]);
    return rivals.filter((rival) => gapTo(rival) < PERIOD_TOLERANCE).sort((a, b) => gapTo(a) - gapTo(b))[0] ?? -1;
  });
}

/** Gives `table` the columns that only `other` has, matching signals by name, else star and number, else star and period. */
export function joinSignals(table: CandidateTable, other: CandidateTable): Matches {
  for (const match of [byName, byNumber, byPeriod]) {
    const matches = match(table, other);
    if (!matches || countOf(matches) === 0) continue;
    table.borrow((quantity, own) => {
      const lent = own ? null : other.values(quantity);
      return lent ? Float64Array.from(matches, (row) => lent[row] ?? Number.NaN) : own;
    });
    return matches;
  }
  const advice = "Both need the signals' names, or star ids with a signal number or a period.";
  throw new ExovetError("input", `No row of ${other.name} matches a row of ${table.name}. ${advice}`);
}

/** A table of stars overrides what the candidates' table says of them. */
export function joinStars(table: CandidateTable, stars: StarTable, name: string): void {
  const known = (table.starIds ?? []).map((id) => (id ? stars.starOf(id) : {}));
  if (!known.some((star) => Object.keys(star).length > 0)) {
    throw new ExovetError(
      "input",
      `No star of ${table.name} is in ${name}. Both need star ids, such as kepid or tic_id.`,
    );
  }
  table.borrow((quantity, own) => {
    const field = STAR_QUANTITIES.find((name) => name === quantity);
    return field ? Float64Array.from(known, (star, row) => star[field] ?? own?.[row] ?? Number.NaN) : own;
  });
}
