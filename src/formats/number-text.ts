/** A table's decimal mark; null where its numbers do not tell, as with 1,234 alone. */
export type DecimalMark = "." | "," | null;

const BLANK = /^(?:|[-+]?(?:nan|inf|infinity)|n\/?a|<na>|nat|null|none|masked|indef|#n\/a|#[a-z/0]+[!?]|[-–—.?]+)$/i;
const PLAIN = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const GROUPED_BY_COMMAS = /^[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?$/;
const GROUPED_BY_POINTS = /^[-+]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d*)?$/;

export function isBlank(text: string): boolean {
  return BLANK.test(text);
}

/** The number that trimmed text spells: NaN for a blank, undefined for anything else. */
export function parseNumber(text: string, mark: DecimalMark): number | undefined {
  if (text.length > 400) return undefined;
  let plain = text
    .normalize("NFKC")
    .replace(/\u2212/g, "-")
    .replace(/(?<=\d)[ '’](?=\d{3}(?!\d))/g, "")
    .replace(/(?<=[\d.])d(?=[-+]?\d)/i, "e");
  if (mark === ",") plain = (GROUPED_BY_POINTS.test(plain) ? plain.replaceAll(".", "") : plain).replace(",", ".");
  else if (mark === "." && GROUPED_BY_COMMAS.test(plain)) plain = plain.replaceAll(",", "");
  const value = PLAIN.test(plain) ? Number(plain) : Number.NaN;
  if (Number.isFinite(value)) return value;
  return isBlank(text) ? Number.NaN : undefined;
}

const spells = (text: string, mark: DecimalMark): boolean => Number.isFinite(parseNumber(text, mark));

export function isNumber(text: string): boolean {
  return /\p{Nd}/u.test(text) && (spells(text, ".") || spells(text, ","));
}

/** Goes by the numbers that can be read one way only. */
export function findDecimalMark(cells: readonly string[], delimiter: string): DecimalMark {
  const withComma = cells.filter((text) => text.includes(",") && isNumber(text));
  const withPoint = cells.filter((text) => text.includes(".") && spells(text, "."));
  const forComma = withComma.filter((text) => !spells(text, ".")).length;
  const forPoint = withPoint.filter((text) => !GROUPED_BY_POINTS.test(text)).length;
  if (forComma > forPoint) return ",";
  if (forPoint > 0) return ".";
  // Spreadsheets separate by semicolons exactly where the comma is the decimal mark.
  if (delimiter === ";" && withComma.length > 0) return ",";
  return withPoint.length > 0 || withComma.some((text) => !spells(text, ",")) ? "." : null;
}
