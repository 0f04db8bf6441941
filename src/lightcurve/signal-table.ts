import { ExovetError } from "../base/errors.ts";
import { looseName } from "../formats/columns.ts";
import { readTable, type Table } from "../formats/table.ts";
import { SIGNAL_COLUMNS } from "./catalog-columns.ts";
import { problemWith } from "./ephemeris-problem.ts";
import { catalogueOf } from "./star-id.ts";
import { catalogueColumns, rowFinder, starIdsOf, starReader } from "./star-table.ts";
import { daysPerUnit, isJulianDate, julianDateOf, TIME_SYSTEMS, timeSystemNamed } from "./time-system.ts";
import type { ListedSignal } from "./types.ts";

/** A row that gives no ephemeris. */
export interface UnusableRow {
  starId: string | null;
  /** Names the file, the line, the signal and the cause. */
  message: string;
}

export interface SignalTable {
  /** False where the table names no star, so that its rows are of whichever star is scored. */
  hasStarIds: boolean;
  /** One star's rows, in the table's order. A curve with no id matches a table of a single star. */
  of(id: string | null): { signals: ListedSignal[]; unusable: UnusableRow[] };
  all(): { signals: ListedSignal[]; unusable: UnusableRow[] };
}

type Quantity = "periodDays" | "epoch" | "durationHours" | "depthPpm";

const UNIT_WORDS =
  /(?:days?|d|hours?|hrs?|h|minutes?|mins?|seconds?|secs?|s|ppm|ppt|percent|mmag|(?:b[tkm]?|[hmrt])?jd(?:tdb|utc)?\d*)$/;
const PPM_PER_UNIT: [RegExp, number][] = [
  [/ppm/i, 1],
  [/ppt/i, 1e3],
  [/%|percent/i, 1e4],
  [/mmag/i, 921],
];

/** Reads a KOI, TCE or TOI table, or one's own with a period, an epoch and a duration. */
export async function readSignalTable(path: string): Promise<SignalTable> {
  return signalTableOf(await readTable(path));
}

export function signalTableOf(table: Table): SignalTable {
  const ids = starIdsOf(table);
  const rowsOf = rowFinder(table);
  const signalAt = signalReader(table, ids);
  const everyRow = (): number[] => Array.from({ length: table.rowCount }, (_, row) => row);
  const list = (rows: number[]): ReturnType<SignalTable["all"]> => {
    const read = rows.map(signalAt);
    return { signals: read.filter((row) => "epoch" in row), unusable: read.filter((row) => "message" in row) };
  };
  return {
    hasStarIds: rowsOf !== null,
    all: () => list(everyRow()),
    of: (id) => list(!rowsOf || (id === null && ids?.every((other) => other === ids[0])) ? everyRow() : rowsOf(id)),
  };
}

/** A column by one of its names, which may end in a unit, as in "Duration (min)"; -1 where there is none. */
export function signalColumn(table: Table, quantity: Quantity): number {
  const aliases = SIGNAL_COLUMNS[quantity];
  if (table.has(aliases)) return table.indexOf(aliases);
  const stems = new Set(aliases.map(looseName));
  return table.columns.findIndex((name) => stems.has(looseName(name).replace(UNIT_WORDS, "")));
}

/** A column in the unit of its name here (days, BJD where that can be told, hours, ppm); NaN for blanks. */
export function signalValues(
  table: Table,
  quantity: Quantity,
  onText: (row: number, text: string) => void,
): Float64Array | null {
  const column = signalColumn(table, quantity);
  if (column < 0) return null;
  const label = `${table.columns[column]} ${table.unitAt(column)}`;
  const values = table.numbersAt(column, (row, text) => {
    const date = quantity === "epoch" ? julianDateOf(text) : Number.NaN;
    if (Number.isNaN(date)) onText(row, text);
    return date;
  });
  if (quantity === "epoch") {
    const system = /0bk\b/i.test(label)
      ? TIME_SYSTEMS.bkjd
      : /0bt\b/i.test(label)
        ? TIME_SYSTEMS.btjd
        : timeSystemNamed(label);
    return values.map((epoch) => (isJulianDate(epoch) ? epoch : epoch + (system?.offsetDays ?? 0)));
  }
  const factor = unitFactor(table, quantity, label, values);
  return factor === 1 ? values : values.map((value) => value * factor);
}

function unitFactor(table: Table, quantity: Quantity, label: string, values: Float64Array): number {
  if (quantity === "periodDays") return daysPerUnit(label);
  if (quantity === "durationHours") {
    const words = label.replace(/(?<=[a-z])(?=[A-Z])/g, " ");
    if (/(?<![a-z])d(?:ays?)?(?![a-z])/i.test(words)) return 24;
    if (daysPerUnit(words) !== 1) return 24 * daysPerUnit(words);
    // Search programs print durations in days, and hardly any transit is over in half an hour.
    const isOwnName = !/^(?:koi|tce|pl)_/i.test(label);
    if (!isOwnName || !values.some((value) => value > 0) || values.some((value) => value >= 0.5)) return 1;
    const advice = "Name the column duration_days or duration_hours.";
    throw new ExovetError("input", `${table.name}: every duration is under 0.5, so they may be in days. ${advice}`);
  }
  // The archive's table of planets has the TOI table's name for a depth in percent.
  if (/pl_trandep/i.test(label) && table.has(["pl_name", "hostname"])) return 1e4;
  return PPM_PER_UNIT.find(([unit]) => unit.test(label))?.[1] ?? (values.some((depth) => depth > 1) ? 1 : 1e6);
}

/** Names each row's signal, as in "TOI-114.01", "TCE 2" or "row 7". */
export function signalNames(table: Table): (row: number) => string {
  const names = table.optionalStrings(SIGNAL_COLUMNS.name);
  const prefix = /^c?toi$/i.exec(table.columns[table.indexOf(SIGNAL_COLUMNS.name)] ?? "")?.[0].toUpperCase();
  const numbers = table.optionalStrings(SIGNAL_COLUMNS.number);
  return (row) => {
    const given =
      names?.[row] && prefix && /^\d/.test(names[row]) ? `${prefix}-${names[row].replace(",", ".")}` : names?.[row];
    return given || (numbers?.[row] ? `TCE ${numbers[row]}` : `row ${row + 1}`);
  };
}

/** Rows and their text. Only a period that is left out means a single transit, not one that a spreadsheet failed to work out. */
export function failedPeriods(table: Table, periods: Float64Array): [row: number, text: string][] {
  if (!periods.some(Number.isNaN)) return [];
  return table
    .stringsAt(signalColumn(table, "periodDays"))
    .flatMap((text, row): [number, string][] => (/^(?:#|[-+]?inf)/i.test(text) ? [[row, text.slice(0, 40)]] : []));
}

function signalReader(table: Table, ids: (string | null)[] | null): (row: number) => ListedSignal | UnusableRow {
  const problems = new Map<number, string>(table.shortRows.map((row) => [row, "it has too few cells"]));
  const required = (quantity: Quantity, word: string): Float64Array => {
    const values = signalValues(table, quantity, (row, text) => {
      problems.set(row, `its ${word} "${text.slice(0, 40)}" is not a number`);
    });
    if (!values) table.require(word, "A table of signals needs a period, an epoch and a duration.");
    return values as Float64Array;
  };
  const periods = required("periodDays", "period");
  const epochs = required("epoch", "epoch");
  const durations = required("durationHours", "duration");
  if (table.rowCount === 0) throw new ExovetError("input", `${table.name} lists no signals: it has no rows.`);
  for (const [row, text] of failedPeriods(table, periods)) problems.set(row, `its period "${text}" is not a number`);
  const needsNumbers = catalogueColumns(table).length > 0;
  const depths = signalValues(table, "depthPpm", () => {});
  const nameAt = signalNames(table);
  const dispositions = table.optionalStrings(SIGNAL_COLUMNS.disposition);
  const starAt = starReader(table, false);

  return (row) => {
    const starId = ids?.[row] ?? null;
    const name = nameAt(row);
    // Catalogues give a single transit a blank period, or 0.
    const periodDays = periods[row] || null;
    const [epoch, durationHours] = [epochs[row], durations[row]];
    const idProblem = needsNumbers && starId && !catalogueOf(starId) ? `"${starId}" is not a star's number` : null;
    const problem = problems.get(row) ?? idProblem ?? problemWith(periodDays, epoch, durationHours);
    if (problem) return { starId, message: `${table.name}, ${table.placeOf(row)} (${name}) is left out: ${problem}.` };
    const depthPpm = depths && depths[row] > 0 ? depths[row] : null;
    const disposition = dispositions?.[row] || null;
    return { starId, name, periodDays, epoch, durationHours, depthPpm, disposition, star: starAt(row) };
  };
}
