import { ExovetError } from "../../base/errors.ts";
import { counted } from "../../base/text.ts";
import type { Table } from "../../formats/columns.ts";
import { SIGNAL_COLUMNS, STAR_COLUMNS } from "../../lightcurve/catalog-columns.ts";
import { signalValues } from "../../lightcurve/signal-table.ts";
import { starIdsOf, starReader } from "../../lightcurve/star-table.ts";
import { type ColumnMapping, MappedTable } from "./mapped-table.ts";
import {
  CORE_WORDS,
  NON_NEGATIVE_COLUMNS,
  PLAIN_COLUMNS,
  type ReadQuantity,
  type STAR_QUANTITIES,
} from "./quantities.ts";

type StarQuantity = (typeof STAR_QUANTITIES)[number];

/** A table of signals in any known layout. Each column is read once, and only when it is asked for. */
export class CandidateTable {
  readonly source: Table;
  readonly warnings: string[] = [];
  /** The columns that the user named come first. */
  readonly #tables: Table[];
  readonly #columns = new Map<ReadQuantity, Float64Array | null>();
  readonly #lenders: ((quantity: ReadQuantity, own: Float64Array | null) => Float64Array | null)[] = [];
  readonly #starReaders = new Map<Table, ReturnType<typeof starReader>>();
  #starIds?: (string | null)[] | null;
  #names?: string[] | null;
  #dispositions?: string[] | null;

  constructor(source: Table, mapping: ColumnMapping = {}) {
    if (source.rowCount === 0) throw new ExovetError("input", `${source.name} lists no signals: it has no rows.`);
    this.source = source;
    this.#tables = [new MappedTable(source, mapping), source];
  }

  get name(): string {
    return this.source.name;
  }

  get rowCount(): number {
    return this.source.rowCount;
  }

  get starIds(): (string | null)[] | null {
    if (this.#starIds === undefined) this.#starIds = this.#first((table) => starIdsOf(table));
    return this.#starIds;
  }

  /** The catalogue's own names, such as "K00752.01", where it has any. */
  get names(): string[] | null {
    if (this.#names !== undefined) return this.#names;
    this.#names = this.#first((table) => {
      const names = table.optionalStrings(SIGNAL_COLUMNS.name);
      const prefix = /^c?toi$/i.exec(table.columns[table.indexOf(SIGNAL_COLUMNS.name)] ?? "")?.[0].toUpperCase();
      return prefix && names ? names.map((name) => name.replace(/^(?=\d)/, `${prefix}-`)) : names;
    });
    return this.#names;
  }

  get dispositions(): string[] | null {
    if (this.#dispositions === undefined)
      this.#dispositions = this.#first((table) => table.optionalStrings(SIGNAL_COLUMNS.disposition));
    return this.#dispositions;
  }

  set dispositions(words: string[]) {
    this.#dispositions = words;
  }

  nameOf(row: number): string {
    const [star, number] = [this.starIds?.[row], this.values("number")?.[row]];
    return this.names?.[row] || (star && number ? `${star}-${number}` : star || `row ${row + 1}`);
  }

  /** Null where neither this table nor one joined to it has the column. */
  values(quantity: ReadQuantity): Float64Array | null {
    if (!this.#columns.has(quantity)) {
      const own = this.#first((table) => this.#read(table, quantity));
      const values = this.#lenders.reduce((sofar, lend) => lend(quantity, sofar), own);
      this.#columns.set(quantity, values?.some(Number.isFinite) || quantity in CORE_WORDS ? values : null);
    }
    return this.#columns.get(quantity) ?? null;
  }

  required(quantity: keyof typeof CORE_WORDS): Float64Array {
    const word = CORE_WORDS[quantity];
    const advice = `Name it with --columns ${word}=NAME, or add the table that has it with --join.`;
    return this.values(quantity) ?? this.source.numbersAt(this.source.require(word, advice));
  }

  /** Lets another table supply columns. `lend` takes what there is so far, and returns what to use. */
  borrow(lend: (quantity: ReadQuantity, own: Float64Array | null) => Float64Array | null): void {
    this.#lenders.push(lend);
    this.#columns.clear();
  }

  /** A column by the table's own names for it. Text reads as NaN, with a warning. */
  numbers(aliases: readonly string[], table: Table = this.source): Float64Array | null {
    return this.#noticingText(table.columns[table.indexOf(aliases)], (onText) =>
      table.optionalNumbers(aliases, onText),
    );
  }

  #first<Value>(read: (table: Table) => Value | null): Value | null {
    return read(this.#tables[0]) ?? read(this.#tables[1]);
  }

  #noticingText(
    column: string,
    read: (onText: (row: number, text: string) => void) => Float64Array | null,
  ): Float64Array | null {
    let [count, example] = [0, ""];
    const values = read((row, text) => {
      if (count++ === 0) example = `"${text.slice(0, 40)}" on ${this.source.placeOf(row)}`;
    });
    const warning = `${this.name}: ${column} holds text in ${counted(count, "row")}, such as ${example}. It counts as blank.`;
    if (count > 0 && !this.warnings.includes(warning)) this.warnings.push(warning);
    return values;
  }

  #read(table: Table, quantity: ReadQuantity): Float64Array | null {
    if (quantity in NON_NEGATIVE_COLUMNS) {
      const values = this.numbers(NON_NEGATIVE_COLUMNS[quantity as keyof typeof NON_NEGATIVE_COLUMNS], table);
      return values?.map((value) => (value >= 0 ? value : Number.NaN)) ?? null;
    }
    if (quantity in PLAIN_COLUMNS) return this.numbers(PLAIN_COLUMNS[quantity as keyof typeof PLAIN_COLUMNS], table);
    if (quantity in STAR_COLUMNS) return this.#readStars(table, quantity as StarQuantity);
    const timing = quantity as keyof typeof CORE_WORDS | "epoch";
    const word = timing === "epoch" ? timing : CORE_WORDS[timing];
    return this.#noticingText(`the ${word}`, (onText) => signalValues(table, timing, onText));
  }

  #readStars(table: Table, quantity: StarQuantity): Float64Array | null {
    if (!table.has(STAR_COLUMNS[quantity])) return null;
    const starAt = this.#starReaders.get(table) ?? starReader(table, false);
    this.#starReaders.set(table, starAt);
    return new Float64Array(table.rowCount).map((_, row) => starAt(row)[quantity] ?? Number.NaN);
  }
}
