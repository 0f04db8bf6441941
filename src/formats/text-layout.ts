import { checkLimit } from "../base/limits.ts";
import { requireModule } from "../base/package.ts";
import { type DecimalMark, findDecimalMark, isBlank, isNumber } from "./number-text.ts";

/** As a delimiter, any run of spaces and tabs. */
const WHITESPACE = " ";

export interface Line {
  text: string;
  /** In bytes. */
  start: number;
}

/** The first lines of a file, apart from empty ones. */
export interface Head {
  comments: Line[];
  lines: Line[];
}

export interface TextLayout {
  delimiter: string;
  /** For IPAC's fixed-width columns: where the header has its bars. */
  bars: number[] | null;
  columns: string[];
  units: string[];
  header: Line | null;
  /** The first row of data, in bytes; Infinity where there is none. */
  bodyStart: number;
  decimalMark: DecimalMark;
}

interface Row extends Line {
  cells: string[];
}

const DATE = /^\d{4}-\d\d-\d\d/;
const UNIT =
  /^(?:[[(].*[\])]|d|days?|h|hrs?|hours?|s|pp[mt]|%|m?mag|deg|arcsec|mas|pix(?:els?)?|k|n|e-? ?\/ ?s|electrons? ?\/ ?s|[a-z]{1,2}jd(?:[ _-].*)?|counts|adu|relative|)$/i;

export function splitCells(text: string, delimiter: string): string[] {
  if (delimiter === WHITESPACE) {
    const cells = text.match(/"[^"]*(?:""[^"]*)*"(?![^ \t\r])|[^ \t\r]+/g) ?? [];
    return cells.map((cell) => (/^".*"$/s.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell));
  }
  if (!text.includes('"')) return text.split(delimiter);
  const papa = requireModule("papaparse") as typeof import("papaparse");
  const tight = text.replace(/("[^"]*")|(?<=[,;|]) +(?=")/g, "$1");
  const { data, errors } = papa.parse<string[]>(tight, { delimiter, newline: "\r\n" });
  // A quote that never closes is a plain character.
  return errors.length > 0 || data.length !== 1 ? text.split(delimiter) : data[0];
}

const trimmedCells = (text: string, delimiter: string): string[] =>
  splitCells(text, delimiter).map((cell) => cell.trim());
const isValue = (cell: string): boolean => isNumber(cell) || DATE.test(cell);
const filled = ({ cells }: Row): number => cells.filter(Boolean).length;

/** Works out how a table is written from its first lines. */
export function findLayout({ comments, lines }: Head, name: string): TextLayout {
  const barred = lines.findIndex(({ text }) => !text.startsWith("|"));
  if (barred > 0 && !lines[barred].text.includes("|")) return ipacLayout(lines, barred, name);

  const delimiter = findDelimiter(lines);
  const rows = lines.map((line) => ({ ...line, cells: trimmedCells(line.text, delimiter) })).filter(filled);
  const width = Math.max(0, ...rows.map(({ cells }) => cells.length));
  checkLimit("columns", width, name);

  const firstData = findFirstData(rows, width);
  const found = findHeader(rows, firstData);
  const after = found ? rows.indexOf(found) + 1 : Math.max(firstData, 0);
  const units = found && after < firstData && isUnits(rows[after]) ? rows[after] : null;
  const body = rows.slice(units ? after + 1 : after);
  const bodyStart = body[0]?.start ?? Number.POSITIVE_INFINITY;
  const names = found && fitNames(found, body, delimiter);
  const header = names && found;
  const columns = names ?? namesFromComment(comments, body, delimiter);
  return {
    delimiter,
    bars: null,
    columns,
    units: units?.cells.map((unit) => unit.replace(/^[[(]|[\])]$/g, "")) ?? ecsvUnits(comments, columns),
    header,
    bodyStart,
    decimalMark: findDecimalMark(body.flatMap(({ cells }) => cells).slice(0, 2000), delimiter),
  };
}

function findDelimiter(lines: Line[]): string {
  const counts = ["\t", ";", "|", ","].map((delimiter) => {
    const split = lines.filter(({ text }) => text.includes(delimiter) && splitCells(text, delimiter).length > 1);
    return { delimiter, count: split.length };
  });
  const best = counts.reduce((a, b) => (b.count > a.count ? b : a));
  const last = lines.slice(-Math.min(5, Math.ceil(lines.length / 2)));
  const splitsCleanly = (delimiter: string): boolean =>
    last.every(({ text }) => {
      const cells = trimmedCells(text, delimiter);
      return cells.length > 1 && cells.every((cell) => isValue(cell) || isBlank(cell));
    });
  if (splitsCleanly(best.delimiter)) return best.delimiter;
  // Spaces may separate numbers that have decimal commas.
  return 2 * best.count <= lines.length || splitsCleanly(WHITESPACE) ? WHITESPACE : best.delimiter;
}

/** The first row with values in the columns where the later rows have them, or -1 in a table of words. */
function findFirstData(rows: Row[], width: number): number {
  const later = rows.slice(-Math.min(9, Math.ceil(rows.length / 2)));
  const numeric = Array.from({ length: width }, (_, column) => column).filter((column) => {
    const cells = later.map((row) => row.cells[column] ?? "").filter((cell) => !isBlank(cell));
    return 2 * cells.filter(isValue).length > cells.length;
  });
  // Lines such as "Sector,5" can stand above a header that is fuller than they are.
  const fullest = rows.reduce((best, row, index) => (filled(row) > filled(rows[best]) ? index : best), 0);
  const isHeader =
    fullest <= Math.min(rows.length - later.length, rows.length - 2) &&
    !rows[fullest].cells.some((cell) => isValue(cell));
  return rows.findIndex(({ cells }, index) => {
    if (isHeader && index < fullest) return false;
    const present = numeric.map((column) => cells[column] ?? "").filter((cell) => !isBlank(cell));
    // pandas numbers the columns of a table that has no names.
    return present.length > 0 && present.every(isValue) && !isCounting(cells);
  });
}

function isCounting(cells: string[]): boolean {
  const numbers = cells[0] === "" ? cells.slice(1) : cells;
  return numbers.length > 1 && numbers.every((cell, index) => cell === String(index));
}

function isUnits({ cells }: Row): boolean {
  return cells.every((cell) => UNIT.test(cell) || isBlank(cell));
}

/** The fullest row of words above the data. Titles are narrower, or stand above it. */
function findHeader(rows: Row[], firstData: number): Row | null {
  const above = firstData < 0 ? rows : rows.slice(0, firstData);
  const worded = above.filter(({ cells }) => !cells.some(isValue) && !cells.every(isBlank));
  const named = worded.filter((row, index) => index === 0 || !isUnits(row) || filled(row) > filled(worded[index - 1]));
  const most = Math.max(...named.map(filled));
  if (firstData < 0) return named.find((row) => filled(row) === most) ?? null;
  const needed = filled(rows[firstData]);
  const header = named.findLast((row) => filled(row) >= Math.min(most, needed));
  return header && filled(header) >= Math.max(needed - 1, Math.min(needed, 2)) ? header : null;
}

/** The ways in which names that hold spaces may be set apart by spaces. */
function spacedNames(text: string): string[][] {
  return [/\s{2,}|\t/, /(?<!\s)\s+(?![\s[(])(?![^[(]{0,40}[\])])/].map((gap) => text.trim().split(gap));
}

/** The header's names, mended where they are not as many as every row's cells; null if it is only a title. */
function fitNames({ text, cells }: Row, body: Row[], delimiter: string): string[] | null {
  const width = body[0]?.cells.length;
  if (width === cells.length || body.length < 2 || body.some((row) => row.cells.length !== width)) return cells;
  // R and pandas give their column of row numbers no name.
  const isNumbered = body.every(
    (row, at) => Number(row.cells[0]) === Number(body[0].cells[0]) + at && row.cells.at(-1),
  );
  if (width === cells.length + 1 && isNumbered) return ["", ...cells];
  if (delimiter !== WHITESPACE || width > cells.length) return cells;
  return spacedNames(text).find((names) => names.length === width) ?? null;
}

function namesFromComment(comments: Line[], body: Row[], delimiter: string): string[] {
  const width = Math.max(0, ...body.map(({ cells }) => cells.length));
  const above = comments.filter(({ start }) => start < (body[0]?.start ?? 0)).slice(-3);
  for (const { text } of above.reverse()) {
    const words = text.replace(/^[#%\\\s]+(?:columns?:)?/i, "").trim();
    const ways = [trimmedCells(words, delimiter), words.split(",").map((name) => name.trim()), ...spacedNames(words)];
    const names = ways.find((cells) => cells.length === width && !cells.some(isValue));
    if (names) return names;
  }
  return Array.from({ length: width }, (_, column) => String(column + 1));
}

function ecsvUnits(comments: Line[], columns: string[]): string[] {
  const units = new Map<string, string>();
  for (const { text } of comments) {
    const [, name, unit] = /^# - \{name: ([^,]+), unit: ([^,}]+)/.exec(text) ?? [];
    if (name) units.set(name, unit);
  }
  return columns.map((name) => units.get(name) ?? "");
}

function ipacLayout(lines: Line[], headerLines: number, name: string): TextLayout {
  const [columns, , units = []] = lines.slice(0, headerLines).map(({ text }) => trimmedCells(text, "|").slice(1, -1));
  checkLimit("columns", columns.length, name);
  const bars = [...lines[0].text.matchAll(/\|/g)].map(({ index }) => index);
  const bodyStart = lines[headerLines].start;
  return { delimiter: WHITESPACE, bars, columns, units, header: lines[0], bodyStart, decimalMark: "." };
}
