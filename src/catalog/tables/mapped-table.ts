import { type BadCellHandler, type Keywords, Table } from "../../formats/columns.ts";
import { MAPPABLE } from "./quantities.ts";

export type ColumnMapping = Partial<Record<keyof typeof MAPPABLE, string>>;

/** Only the columns that a user has named, under names that the readers know. A unit in the user's name still counts. */
export class MappedTable extends Table {
  readonly name: string;
  readonly columns: readonly string[];
  readonly rowCount: number;
  readonly keywords: Keywords;
  readonly #source: Table;
  readonly #places: number[];

  constructor(source: Table, mapping: ColumnMapping) {
    super();
    ({ name: this.name, rowCount: this.rowCount, keywords: this.keywords } = source);
    this.#source = source;
    this.columns = Object.keys(mapping).map((key) => MAPPABLE[key as keyof ColumnMapping]);
    this.#places = Object.values(mapping).map((column) => source.require(column));
  }

  numbersAt(column: number, onBadCell?: BadCellHandler): Float64Array {
    return this.#source.numbersAt(this.#places[column], onBadCell);
  }

  stringsAt(column: number): string[] {
    return this.#source.stringsAt(this.#places[column]);
  }

  unitAt(column: number): string {
    return `${this.#source.columns[this.#places[column]]} ${this.#source.unitAt(this.#places[column])}`;
  }
}
