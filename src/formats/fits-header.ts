import type { Keywords } from "./columns.ts";

export const CARD_BYTES = 80;

/** A FITS header. A card is parsed only when it is asked for, since a reader wants a few of hundreds. */
export class FitsHeader implements Keywords {
  readonly #cards: string;

  constructor(cards: string) {
    this.#cards = cards;
  }

  text(key: string): string | null {
    const at = this.#find(`${key.padEnd(8)}=`);
    return at < 0 ? null : this.#valueAt(at) || null;
  }

  number(key: string): number | null {
    const text = this.text(key);
    if (text === null) return null;
    const value = Number(text.includes("D") ? text.replace("D", "E") : text);
    return Number.isFinite(value) ? value : null;
  }

  /** The values of PREFIX1, PREFIX2, … in one pass; empty where there is none. */
  series(prefix: string, count: number): string[] {
    const values = new Array<string>(count).fill("");
    for (let at = this.#find(prefix); at >= 0; at = this.#find(prefix, at + CARD_BYTES)) {
      const index = Number(this.#cards.slice(at + prefix.length, at + 8)) - 1;
      if (values[index] === "") values[index] = this.#valueAt(at);
    }
    return values;
  }

  #find(start: string, from = 0): number {
    let at = this.#cards.indexOf(start, from);
    while (at > 0 && at % CARD_BYTES !== 0) at = this.#cards.indexOf(start, at + CARD_BYTES - (at % CARD_BYTES));
    return at;
  }

  #valueAt(card: number): string {
    let value = "";
    for (let at = card; ; at += CARD_BYTES) {
      const field = this.#cards.slice(at + 9, at + CARD_BYTES);
      const quoted = /^ *'((?:[^']|'')*)/.exec(field);
      if (!quoted) return value + field.split("/", 1)[0].trim();
      const piece = quoted[1].trimEnd().replaceAll("''", "'");
      if (!piece.endsWith("&") || !this.#cards.startsWith("CONTINUE", at + CARD_BYTES)) return value + piece;
      value += piece.slice(0, -1);
    }
  }
}
