import { ExovetError } from "../base/errors.ts";
import { checkLimit } from "../base/limits.ts";
import { type ColumnView, columnView, decodeDoubles } from "./column-view.ts";
import { type BadCellHandler, Table } from "./columns.ts";
import type { FitsHeader } from "./fits-header.ts";

// biome-ignore format: a table
const BYTES_OF_TYPE: Record<string, number> =
  { L: 1, X: 1 / 8, B: 1, I: 2, J: 4, K: 8, A: 1, E: 4, D: 8, C: 8, M: 16, P: 8, Q: 16 };

interface Field {
  type: string;
  repeat: number;
  offset: number;
}

export function damaged(name: string, problem: string): ExovetError {
  return new ExovetError("input", `${name} is a damaged FITS file: ${problem}. Download or copy it again.`);
}

/** A BINTABLE, read where it lies. */
export class FitsTable extends Table {
  readonly name: string;
  readonly columns: readonly string[];
  readonly rowCount: number;
  readonly keywords: FitsHeader;
  readonly #data: Buffer;
  readonly #stride: number;
  readonly #fields: Field[];
  #scaling?: Record<"scale" | "zero" | "blank", string[]>;

  constructor(name: string, header: FitsHeader, axes: number[], data: Buffer) {
    super();
    const width = header.number("TFIELDS") ?? -1;
    if (axes.length !== 2 || !Number.isInteger(width) || width < 0) throw damaged(name, "a table has no shape");
    [this.#stride, this.rowCount] = axes;
    checkLimit("columns", width, name);
    checkLimit("rows", this.rowCount, name);
    this.name = name;
    this.keywords = header;
    this.#data = data;
    this.columns = header.series("TTYPE", width).map((column, index) => column || String(index + 1));
    let end = 0;
    this.#fields = header.series("TFORM", width).map((form) => {
      const [, digits, type] = /^ *(\d{0,9})([A-Z])/.exec(form) ?? [];
      const field = { type, repeat: digits ? Number(digits) : 1, offset: end };
      end += Math.ceil(field.repeat * BYTES_OF_TYPE[type]);
      return field;
    });
    if (end === 0 && this.rowCount > 0) throw damaged(name, "a table has rows of no width");
    if (end !== this.#stride) throw damaged(name, "a table's columns do not add up to its width");
  }

  /** How many numbers a cell holds: more than one for images, and none for text. */
  cellSizeAt(column: number): number {
    const { type, repeat } = this.#fields[column];
    return "BIJKED".includes(type) ? repeat : 0;
  }

  /** A column of any cell size. */
  cellsAt(column: number): ColumnView {
    if (this.cellSizeAt(column) === 0) throw this.#wrongCells(column, "numbers");
    const series = (prefix: string): string[] => this.keywords.series(prefix, this.columns.length);
    this.#scaling ??= { scale: series("TSCAL"), zero: series("TZERO"), blank: series("TNULL") };
    const stated = (values: string[]): number | undefined =>
      values[column] ? Number(values[column].replace("D", "E")) : undefined;
    const { type, repeat, offset } = this.#fields[column];
    return columnView(this.#data, {
      type,
      repeat,
      offset,
      stride: this.#stride,
      rows: this.rowCount,
      scale: stated(this.#scaling.scale),
      zero: stated(this.#scaling.zero),
      blank: "ED".includes(type) ? undefined : stated(this.#scaling.blank),
    });
  }

  override viewAt(column: number, onBadCell?: BadCellHandler): ColumnView {
    if (this.#fields[column].type === "A") return super.viewAt(column, onBadCell);
    if (this.cellSizeAt(column) !== 1) throw this.#wrongCells(column, "one number per row");
    return this.cellsAt(column);
  }

  numbersAt(column: number, onBadCell?: BadCellHandler): Float64Array {
    if (this.#fields[column].type !== "A") return decodeDoubles(this.viewAt(column));
    return this.numbersFromText(column, onBadCell);
  }

  stringsAt(column: number): string[] {
    const { type, repeat, offset } = this.#fields[column];
    const each = (read: (at: number) => string): string[] =>
      Array.from({ length: this.rowCount }, (_, row) => read(offset + row * this.#stride));
    if (type === "A" || type === "L") {
      return each((at) =>
        this.#data
          .toString("latin1", at, at + repeat)
          .split("\0", 1)[0]
          .trim(),
      );
    }
    const numbers = this.numbersAt(column);
    // Gaia's identifiers have more digits than a double holds.
    const exact = type === "K" ? each((at) => String(this.#data.readBigInt64BE(at))) : null;
    return Array.from(numbers, (value, row) => (Number.isNaN(value) ? "" : (exact?.[row] ?? String(value))));
  }

  unitAt(column: number): string {
    return this.keywords.text(`TUNIT${column + 1}`) ?? "";
  }

  #wrongCells(column: number, wanted: string): ExovetError {
    return new ExovetError("input", `${this.name}: column ${this.columns[column]} does not hold ${wanted}.`);
  }
}
