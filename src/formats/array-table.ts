import { ExovetError } from "../base/errors.ts";
import { checkLimit } from "../base/limits.ts";
import { type BadCellHandler, type Keywords, Table } from "./columns.ts";

const NO_KEYWORDS: Keywords = { text: () => null, number: () => null };

/** A table whose columns are already in memory. Null and undefined are blank. */
export class ArrayTable extends Table {
  readonly name: string;
  readonly columns: readonly string[];
  readonly rowCount: number;
  readonly keywords: Keywords;
  readonly #values: ArrayLike<unknown>[];

  constructor(name: string, columns: ReadonlyMap<string, ArrayLike<unknown>>, keywords = NO_KEYWORDS) {
    super();
    this.keywords = keywords;
    this.name = name;
    this.columns = [...columns.keys()];
    this.#values = [...columns.values()];
    this.rowCount = this.#values[0]?.length ?? 0;
    checkLimit("rows", this.rowCount, name);
    for (const [column, { length }] of columns) {
      if (length === this.rowCount) continue;
      const lengths = `${column} has ${length} values and ${this.columns[0]} has ${this.rowCount}`;
      throw new ExovetError("input", `${name}: ${lengths}. They must have one length.`);
    }
  }

  numbersAt(column: number, onBadCell?: BadCellHandler): Float64Array {
    const cells = this.#values[column];
    const values = new Float64Array(cells.length);
    for (let row = 0; row < values.length; row++) {
      const cell = cells[row] ?? Number.NaN;
      if (typeof cell !== "number") return this.numbersFromText(column, onBadCell);
      values[row] = cell;
    }
    return values;
  }

  stringsAt(column: number): string[] {
    return Array.from(this.#values[column], (cell) => {
      if (cell instanceof Date) return cell.toJSON() ?? "";
      if (cell === null || cell === undefined || Number.isNaN(cell)) return "";
      return typeof cell === "object" ? "(nested)" : String(cell).trim();
    });
  }

  unitAt(): string {
    return "";
  }
}
