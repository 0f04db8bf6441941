import { ExovetError } from "../base/errors.ts";
import { checkLimit } from "../base/limits.ts";
import { startsWith } from "./bytes.ts";
import { type BadCellHandler, type Keywords, Table } from "./columns.ts";
import { parseNumber } from "./number-text.ts";
import { findLayout, type Head, splitCells, type TextLayout, WHITESPACE } from "./text-layout.ts";

const [TAB, LINE_FEED, RETURN, SPACE, QUOTE, HASH] = Buffer.from('\t\n\r "#');
const SAMPLE_LINES = 60;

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
    const head = this.#readHead();
    this.#layout = findLayout(head, name);
    this.columns = this.#layout.columns;
    if (this.columns.length === 0) throw new ExovetError("input", `${name} holds no table: it has no rows.`);
    this.hasHeader = this.#layout.header !== null;
    this.keywords = commentKeywords(head);

    const lineCount = this.#countLines(this.#layout.bodyStart, this.#bytes.length);
    checkLimit("cells", lineCount * this.columns.length, name);
    this.#bounds = new Uint32Array(lineCount * (this.columns.length + 1));
    this.rowCount = this.#indexRows();
  }

  numbersAt(column: number, onBadCell?: BadCellHandler): Float64Array {
    const { decimalMark } = this.#layout;
    const values = new Float64Array(this.rowCount);
    for (let row = 0; row < values.length; row++) {
      const text = this.#cell(row, column);
      const quick = text === "" || decimalMark === "," ? Number.NaN : Number(text);
      const value = Number.isFinite(quick) ? quick : parseNumber(text, decimalMark);
      values[row] = value ?? this.badCell(column, row, text, onBadCell);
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
    return `line ${this.#countLines(0, position + 1)}`;
  }

  #cell(row: number, column: number): string {
    const at = row * (this.columns.length + 1) + column;
    return this.#bytes.toString("utf8", this.#bounds[at], this.#bounds[at + 1] - 1).trim();
  }

  #lineEnd(start: number): number {
    const found = this.#bytes.indexOf(this.#newline, start);
    const end = found < 0 ? this.#bytes.length : found;
    checkLimit("lineBytes", end - start, this.name);
    return end;
  }

  #countLines(from: number, to: number): number {
    let count = 0;
    for (let start = from; start < to; start = this.#lineEnd(start) + 1) checkLimit("rows", ++count, this.name);
    return count;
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

  #indexRows(): number {
    const { bars, bodyStart, header } = this.#layout;
    const width = this.columns.length;
    const headerBytes = Buffer.from(header?.text ?? "");
    let rows = 0;
    let nextQuote = -1;
    for (let start = bodyStart, end = 0; start < this.#bytes.length; start = end + 1) {
      end = this.#lineEnd(start);
      if (!this.#holdsData(start, end)) continue;
      // Files that were joined end to end repeat their header.
      const isHeaderLength = end - start - Number(this.#bytes[end - 1] === RETURN) === headerBytes.length;
      if (isHeaderLength && headerBytes.compare(this.#bytes, start, start + headerBytes.length) === 0) continue;
      if (nextQuote < start) nextQuote = this.#bytes.indexOf(QUOTE, start) >>> 0;

      const at = rows * (width + 1);
      this.#bounds[at] = start;
      let cells = width;
      if (bars)
        this.#bounds.set(
          bars.map((bar) => Math.min(start + bar, end) + 1),
          at,
        );
      else if (nextQuote >= end) cells = this.#cutPlain(start, end, at);
      else {
        end = this.#recordEnd(start);
        cells = this.#cutQuoted(start, end, at);
      }
      if (cells > width) {
        const problem = `there are more cells than the table's ${width} columns`;
        const advice = "Put quotes around a cell that holds the separator.";
        throw new ExovetError("input", `${this.name}, ${this.#placeOfByte(start)}: ${problem}. ${advice}`);
      }
      if (cells < width) {
        this.#bounds.fill(this.#bounds[at + cells], at + cells, at + width + 1);
        this.shortRows.push(rows);
      }
      rows++;
    }
    return rows;
  }

  #holdsData(start: number, end: number): boolean {
    const delimiter = this.#layout.delimiter.charCodeAt(0);
    let at = start;
    while (at < end && this.#bytes[at] <= SPACE) at++;
    if (this.#bytes[at] === HASH) return false;
    while (at < end && (this.#bytes[at] <= SPACE || this.#bytes[at] === delimiter || this.#bytes[at] === QUOTE)) at++;
    return at < end;
  }

  /** Returns the number of cells, not counting empty ones past the last column. */
  #cutPlain(start: number, end: number, at: number): number {
    const bytes = this.#bytes;
    const bounds = this.#bounds;
    const width = this.columns.length;
    const delimiter = this.#layout.delimiter.charCodeAt(0);
    const isSpaced = this.#layout.delimiter === WHITESPACE;
    let cells = 0;
    let position = start;
    for (; position <= end && cells < width; position++) {
      if (isSpaced) {
        while (position < end && bytes[position] <= SPACE) position++;
        if (position === end) break;
        while (position < end && bytes[position] !== SPACE && bytes[position] !== TAB) position++;
      } else {
        while (position < end && bytes[position] !== delimiter) position++;
      }
      bounds[at + ++cells] = position + 1;
    }
    return position < end && this.#holdsData(position, end) ? width + 1 : cells;
  }

  /** Unquoting only shortens a record, so its plain cells are written over it, in a copy of the file. */
  #cutQuoted(start: number, end: number, at: number): number {
    if (!this.#ownsBytes) this.#bytes = Buffer.from(this.#bytes);
    this.#ownsBytes = true;
    const record = this.#bytes.toString("latin1", start, end).replaceAll("\r", "");
    const cells = splitCells(record, this.#layout.delimiter);
    while (cells.length > this.columns.length && cells.at(-1)?.trim() === "") cells.pop();
    if (cells.length > this.columns.length) return cells.length;
    this.#bytes.write(cells.join(" "), start, end - start, "latin1");
    for (const [index, cell] of cells.entries())
      this.#bounds[at + index + 1] = this.#bounds[at + index] + cell.length + 1;
    return cells.length;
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
