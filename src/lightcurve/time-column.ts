import { counted } from "../base/text.ts";
import { type ColumnView, decodeDoubles, rescaled, viewOfNumbers } from "../formats/column-view.ts";
import type { Keywords, Table } from "../formats/columns.ts";
import { FitsTable } from "../formats/fits-table.ts";
import { BKJD_OFFSET } from "./missions.ts";
import type { ReadOptions } from "./read-options.ts";
import { mostlyNumbers } from "./stray-cells.ts";
import {
  cadenceOf,
  daysPerUnit,
  isUnixTime,
  julianDateOf,
  missionByCadence,
  settleTimeSystem,
  TIME_SYSTEMS,
  timeSystemInHeader,
  timeSystemNamed,
  UNIX_TIME,
} from "./time-system.ts";
import type { Mission, TimeSystem } from "./types.ts";

const K2_START_BJD = BKJD_OFFSET + 1800;

interface TimeColumn {
  table: Table;
  header: Keywords;
  column: number;
  mission: Mission | null;
}

interface Times {
  /** Julian dates, where the system is known. */
  time: ColumnView;
  timeSystem: TimeSystem;
  /** As given, or as the times suggest. */
  mission: Mission | null;
}

export function readTimes(
  { table, header, column, mission }: TimeColumn,
  options: ReadOptions,
  warnings: string[],
): Times {
  const label = `${table.columns[column]} ${table.unitAt(column)}`;
  const chosen = options.timeSystem && TIME_SYSTEMS[options.timeSystem];
  const named = timeSystemNamed(label);
  const inHeader = timeSystemInHeader(table.keywords) ?? timeSystemInHeader(header);
  // Where the archive's header and unit agree, there is nothing to learn from the values.
  if (!chosen && mission && header !== table.keywords && named && named === inHeader) {
    return { time: rescaled(table.viewAt(column), 1, named.offsetDays), timeSystem: named, mission };
  }

  const { values, isDates } = readNumbersOrDates(table, column, warnings);
  for (const row of table.shortRows) values[row] = Number.NaN;
  if (table.shortRows.length > 0) {
    const rows = `${counted(table.shortRows.length, "row")} with too few cells`;
    warnings.push(`${table.name}: left out ${rows}, from ${table.placeOf(table.shortRows[0])}.`);
  }
  const sorted = distinctSorted(values);
  const middle = sorted[sorted.length >> 1];
  const isUnix = !inHeader && isUnixTime(middle);
  const days = isDates ? 1 : daysPerUnit(isUnix ? "seconds" : label);
  const typical = middle * days;
  const byValues = isDates ? TIME_SYSTEMS.jd : isUnix ? UNIX_TIME : null;
  const stated = chosen ?? byValues ?? (named?.offsetDays ? named : (inHeader ?? named));
  const likely = mission ?? missionByColumns(table, stated) ?? missionByCadence(cadenceOf(sorted) * days, typical);
  const evidence = { stated, isChosen: chosen !== undefined, typical, mission: likely };
  const timeSystem = sorted.length > 0 ? settleTimeSystem(evidence, table.name, warnings) : TIME_SYSTEMS.unknown;
  const isK2 = !mission && likely === "Kepler" && typical + timeSystem.offsetDays > K2_START_BJD;
  return {
    time: rescaled(viewOfNumbers(values), days, timeSystem.offsetDays),
    timeSystem,
    mission: isK2 ? "K2" : likely,
  };
}

function readNumbersOrDates(
  table: Table,
  column: number,
  warnings: string[],
): { values: Float64Array; isDates: boolean } {
  if (table instanceof FitsTable && table.cellSizeAt(column) === 2) {
    // astropy saves a Time as two numbers that add up to it.
    const halves = decodeDoubles(table.cellsAt(column));
    const values = Float64Array.from({ length: table.rowCount }, (_, row) => halves[2 * row] + halves[2 * row + 1]);
    return { values, isDates: false };
  }
  let isDates = false;
  const values = mostlyNumbers(table, column, warnings, (text) => {
    const date = julianDateOf(text);
    isDates ||= !Number.isNaN(date);
    return date;
  });
  return { values, isDates };
}

function distinctSorted(values: Float64Array): Float64Array {
  let row = 1;
  while (row < values.length && values[row] > values[row - 1]) row++;
  if (row === values.length && Number.isFinite(values[0])) return values;
  const sorted = values.toSorted();
  let count = 0;
  for (const value of sorted) if (Number.isFinite(value) && value !== sorted[count - 1]) sorted[count++] = value;
  return sorted.subarray(0, count);
}

function missionByColumns(table: Table, stated: TimeSystem | null): Mission | null {
  if (stated === TIME_SYSTEMS.bkjd || table.has("sap_quality")) return "Kepler";
  return stated === TIME_SYSTEMS.btjd ? "TESS" : null;
}
