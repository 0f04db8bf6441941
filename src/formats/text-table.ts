import { ExovetError } from "../base/errors.ts";
import { checkLimit } from "../base/limits.ts";
import { startsWith } from "./bytes.ts";
import { type BadCellHandler, type Keywords, Table } from "./columns.ts";
import { parseNumber } from "./number-text.ts";
import { countLines, cutPlainLines, parsePlainNumbers } from "./text-kernels.ts";
import { findLayout, type Head, splitCells, type TextLayout } from "./text-layout.ts";

const [LINE_FEED, RETURN, SPACE, QUOTE, HASH] = Buffer.from('\n\r "#');
const SAMPLE_LINES = 60;
const SAMPLE_BYTES = 1_000_000;

/**
 * Delimited or aligned text. It keeps the file's bytes and where each cell starts, not a string per cell,
 * so a large table takes about half as much again as its file.
 */
export class TextTable extends Table {
  readonly name: string;
  readonly columns: readonly string[];
  readonly rowCount: number;
  readonly keywords: Keywords;
  override readonly hasHeader: boolean;
  override readonly shortRows: number[] = [];
  #bytes: Buffer;
  #ownsBytes = false;
  readonly #newline: number;
  readonly #layout: TextLayout;
  /** Per row, the start of each cell and one past the end of the last. A cell ends one byte before the next starts. */
  readonly #bounds: Uint32Array;

  constructor(bytes: Buffer, name: string) {
    super();
    this.name = name;
    this.#bytes = startsWith(bytes, "\xef\xbb\xbf") ? bytes.subarray(3) : bytes;
    this.#newline = bytes.includes(LINE_FEED) ? LINE_FEED : RETURN;
    const { lines, longest } = countLines({ bytes, newline: this.#newline });
    checkLimit("lineBytes", longest, name);
    checkLimit("rows", lines, name);
    const head = this.#readHead();
    this.#layout = findLayout(head, name);
    this.columns = this.#layout.columns;
    if (this.columns.length === 0) throw new ExovetError("input", `${name} holds no table: it has no rows.`);
    this.hasHeader = this.#layout.header !== null;
    this.keywords = commentKeywords(head);

    checkLimit("cells", lines * this.columns.length, name);
    this.#bounds = new Uint32Array(lines * (this.columns.length + 1));
    this.rowCount = this.#indexRows();
  }

  numbersAt(column: number, onBadCell?: BadCellHandler): Float64Array {
    const { decimalMark } = this.#layout;
    const width = this.columns.length;
    const bounds = this.#bounds.subarray(0, this.rowCount * (width + 1));
    const hasDecimalComma = decimalMark === ",";
    const { values, others } = parsePlainNumbers({ bytes: this.#bytes, bounds, width, column, hasDecimalComma });
    for (const row of others) {
      const text = this.#cell(row, column);
      values[row] = parseNumber(text, decimalMark) ?? this.badCell(column, row, text, onBadCell);
    }
    return values;
  }

  stringsAt(column: number): string[] {
    const cells = Array.from({ length: this.rowCount }, (_, row) => this.#cell(row, column));
    return this.#layout.bars ? cells.map((cell) => (cell === "null" ? "" : cell)) : cells;
  }

  unitAt(column: number): string {
    return this.#layout.units[column] ?? "";
  }

  override placeOf(row: number): string {
    return this.#placeOfByte(this.#bounds[row * (this.columns.length + 1)]);
  }

  #placeOfByte(position: number): string {
    return `line ${countLines({ bytes: this.#bytes.subarray(0, position + 1), newline: this.#newline }).lines}`;
  }

  #cell(row: number, column: number): string {
    const at = row * (this.columns.length + 1) + column;
    return this.#bytes.toString("utf8", this.#bounds[at], this.#bounds[at + 1] - 1).trim();
  }

  #lineEnd(start: number): number {
    const found = this.#bytes.indexOf(this.#newline, start);
    return found < 0 ? this.#bytes.length : found;
  }

  #readHead(): Head {
    const head: Head = { comments: [], lines: [] };
    for (let start = 0, count = 1; start < this.#bytes.length && head.lines.length < SAMPLE_LINES; count++) {
      checkLimit("headerLines", count, this.name);
      const end = this.#recordEnd(start);
      const text = this.#bytes.toString("utf8", start, this.#bytes[end - 1] === RETURN ? end - 1 : end);
      if (/^\s*[#%\\]|^"#/.test(text)) head.comments.push({ text, start });
      else if (/[^-=+:|\s]/.test(text)) head.lines.push({ text, start });
      start = end + 1;
      if (head.lines.length > 2 && start - head.lines[0].start > SAMPLE_BYTES) break;
    }
    return head;
  }

  /** A quoted cell may hold line breaks, so a record can span a few lines. */
  #recordEnd(start: number): number {
    const first = this.#lineEnd(start);
    if (this.#bytes[start] === HASH) return first;
    for (let end = first, lines = 1; lines <= 20 && end < this.#bytes.length; end = this.#lineEnd(end + 1), lines++) {
      const unclosed = this.#bytes.toString("latin1", start, end).replace(/"[^"]*"/g, "");
      if (!/(?:^|[,;\t])"/.test(unclosed)) return end;
      if (this.#lineEnd(end + 1) === this.#bytes.length) return this.#bytes.length;
    }
    return first;
  }

  /** The kernel takes the runs of plain lines, and leaves the others to be read one by one. */
  #indexRows(): number {
    const { bars, bodyStart, delimiter, header } = this.#layout;
    const width = this.columns.length;
    const shape = {
      width,
      delimiter: delimiter.charCodeAt(0),
      newline: this.#newline,
      header: Buffer.from(header?.text ?? ""),
    };
    if (this.#bytes.includes(QUOTE, bodyStart)) this.#ownBytes();
    let rows = 0;
    for (let start = bodyStart; start < this.#bytes.length; ) {
      if (!bars && this.#bytes[start] !== this.#newline) {
        const bounds = this.#bounds.subarray(rows * (width + 1));
        const run = cutPlainLines({ ...shape, bytes: this.#bytes, start, bounds });
        rows += run.rows;
        start = run.end;
      }
      if (start >= this.#bytes.length) break;
      const end = bars ? this.#lineEnd(start) : this.#recordEnd(start);
      if (this.#holdsData(start, end, shape.header)) {
        if (bars)
          this.#bounds.set(
            bars.map((bar) => Math.min(start + bar, end) + 1),
            rows * (width + 1),
          );
        else this.#cutRecord(start, end, rows);
        rows++;
      }
      start = end + 1;
    }
    return rows;
  }

  /** Cells are unquoted in place, which must not touch the caller's bytes. */
  #ownBytes(): void {
    if (!this.#ownsBytes) this.#bytes = Buffer.from(this.#bytes);
    this.#ownsBytes = true;
  }

  #holdsData(start: number, end: number, header: Buffer): boolean {
    const bytes = this.#bytes;
    const delimiter = this.#layout.delimiter.charCodeAt(0);
    let at = start;
    while (at < end && bytes[at] <= SPACE) at++;
    if (bytes[at] === HASH) return false;
    while (at < end && (bytes[at] <= SPACE || bytes[at] === delimiter || bytes[at] === QUOTE)) at++;
    // Files that were joined end to end repeat their header.
    return at < end && !header.equals(bytes.subarray(start, bytes[end - 1] === RETURN ? end - 1 : end));
  }

  /** Unquoting only shortens a record, so its plain cells are written over it. */
  #cutRecord(start: number, end: number, row: number): void {
    const width = this.columns.length;
    const record = this.#bytes.toString("latin1", start, end).replaceAll("\r", "");
    const cells = splitCells(record, this.#layout.delimiter);
    while (cells.length > width && cells.at(-1)?.trim() === "") cells.pop();
    if (cells.length > width) {
      const problem = `there are more cells than the table's ${width} columns`;
      const advice = "Put quotes around a cell that holds the separator.";
      throw new ExovetError("input", `${this.name}, ${this.#placeOfByte(start)}: ${problem}. ${advice}`);
    }
    if (cells.length < width) this.shortRows.push(row);
    this.#ownBytes();
    this.#bytes.fill(SPACE, start, end).write(cells.join(" "), start, end - start, "latin1");
    let at = row * (width + 1);
    this.#bounds[at] = start;
    for (let cell = 0; cell < width; cell++, at++)
      this.#bounds[at + 1] = this.#bounds[at] + (cells[cell]?.length ?? -1) + 1;
  }
}

/** Comments such as `# sector: 55`, IPAC's `\KEPLERID = 123` and ECSV's `# - {TEFF: 5800}`. The first of a key counts. */
function commentKeywords({ comments }: Head): Keywords {
  const values = new Map<string, string>();
  for (const { text } of comments) {
    const [, key, value] = /^[#%\\\s{-]+(\w+) *[:=]([^,;}]*)/.exec(text) ?? [];
    if (key && !values.has(key.toUpperCase())) values.set(key.toUpperCase(), value.replace(/['"]/g, "").trim());
  }
  return {
    text: (key) => values.get(key) || null,
    number(key) {
      const value = parseNumber(values.get(key) ?? "", ".") ?? Number.NaN;
      return Number.isNaN(value) ? null : value;
    },
  };
}
