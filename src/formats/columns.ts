import { ExovetError } from "../base/errors.ts";
import { type ColumnView, viewOfNumbers } from "./column-view.ts";
import { parseNumber } from "./number-text.ts";

/** A column's name, or the names that it may go by, the preferred one first. */
export type Aliases = string | readonly string[];

/** Takes a cell that is neither a number nor blank. The cell reads as the number returned, or NaN. */
export type BadCellHandler = (row: number, text: string) => unknown;

/** What a file says about itself beside its rows: FITS cards, or `key = value` comments. Keys are upper case. */
export interface Keywords {
  /** Null where the key is absent or blank. */
  text(key: string): string | null;
  number(key: string): number | null;
}

/** "Period (days)", "period_days" and "PERIOD DAYS" are one name. */
export function looseName(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^a-z0-9\u0080-\uffff]/g, "");
}

/** A table of any format. Columns are decoded only when asked for, each time into a new array. */
export abstract class Table {
  /** The file's name, for messages. */
  abstract readonly name: string;
  /** The columns' names as the file has them; "1", "2", … where it has none. */
  abstract readonly columns: readonly string[];
  abstract readonly rowCount: number;
  abstract readonly keywords: Keywords;
  /** False where the names are absent, or only guessed from a comment. */
  readonly hasHeader: boolean = true;
  /** Rows that end early, whose last cells read as blank. */
  readonly shortRows: readonly number[] = [];
  #lowerNames?: string[];
  #looseNames?: string[];

  abstract numbersAt(column: number, onBadCell?: BadCellHandler): Float64Array;
  abstract stringsAt(column: number): string[];
  /** Empty where the file states none. */
  abstract unitAt(column: number): string;

  /** The column for a kernel, without a copy where the format allows. */
  viewAt(column: number, onBadCell?: BadCellHandler): ColumnView {
    return viewOfNumbers(this.numbersAt(column, onBadCell));
  }

  /** Where a user would look for this row, such as "line 12". */
  placeOf(row: number): string {
    return `row ${row + 1}`;
  }

  /** The index of the first alias that is present, whatever its letter case and punctuation, or -1. */
  indexOf(aliases: Aliases): number {
    this.#lowerNames ??= this.columns.map((name) => name.toLowerCase());
    for (const alias of typeof aliases === "string" ? [aliases] : aliases) {
      const exact = this.#lowerNames.indexOf(alias.toLowerCase());
      if (exact >= 0) return exact;
      this.#looseNames ??= this.columns.map(looseName);
      const loose = this.#looseNames.indexOf(looseName(alias));
      if (loose >= 0) return loose;
    }
    return -1;
  }

  has(aliases: Aliases): boolean {
    return this.indexOf(aliases) >= 0;
  }

  /** As `indexOf`, but a missing column is an error that lists the ones there are. */
  require(aliases: Aliases, advice = ""): number {
    const index = this.indexOf(aliases);
    if (index >= 0) return index;
    const wanted = [aliases].flat().slice(0, 4).join(" or ");
    const present = this.columns.slice(0, 30).map((name) => name.slice(0, 40));
    const listed = `${present.join(", ")}${this.columns.length > present.length ? ", …" : ""}`;
    const found = this.hasHeader ? `Its columns are: ${listed}.` : "It has no header row.";
    throw new ExovetError("input", `${this.name} has no column named ${wanted}. ${found} ${advice}`.trim());
  }

  /** NaN for blanks. Other text is an error, unless `onBadCell` takes it. */
  numbers(aliases: Aliases, onBadCell?: BadCellHandler): Float64Array {
    return this.numbersAt(this.require(aliases), onBadCell);
  }

  optionalNumbers(aliases: Aliases, onBadCell?: BadCellHandler): Float64Array | null {
    return this.has(aliases) ? this.numbers(aliases, onBadCell) : null;
  }

  /** Trimmed; empty for blanks. */
  strings(aliases: Aliases): string[] {
    return this.stringsAt(this.require(aliases));
  }

  optionalStrings(aliases: Aliases): string[] | null {
    return this.has(aliases) ? this.strings(aliases) : null;
  }

  protected numbersFromText(column: number, onBadCell?: BadCellHandler): Float64Array {
    return Float64Array.from(
      this.stringsAt(column),
      (text, row) => parseNumber(text, null) ?? this.badCell(column, row, text, onBadCell),
    );
  }

  protected badCell(column: number, row: number, text: string, onBadCell?: BadCellHandler): number {
    if (!onBadCell) throw this.badCellError(column, row, text);
    const value = onBadCell(row, text);
    return typeof value === "number" ? value : Number.NaN;
  }

  badCellError(column: number, row: number, text: string): ExovetError {
    const cell = `"${text.slice(0, 40)}" in column ${this.columns[column].slice(0, 40)}`;
    return new ExovetError("input", `${this.name}, ${this.placeOf(row)}: ${cell} is not a plain number.`);
  }
}
