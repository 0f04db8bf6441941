import { ExovetError } from "../../base/errors.ts";
import { counted } from "../../base/text.ts";
import type { CandidateTable } from "./candidate-table.ts";
import { CORE_WORDS } from "./quantities.ts";

export interface DroppedRows {
  reason: string;
  count: number;
  /** The first few, by their place in the file. */
  examples: string[];
}

export interface NeededColumn {
  word: string;
  values: Float64Array;
  mustBePositive: boolean;
}

const SUMMARY_WORD = /^(?:(?:grand |sub)?totals?|sum|mean|average|median):?$/i;

export const ROGUE = "the rogue flag is set";

/** Which rows of a table can be used, and why each other one cannot. */
export class Screening {
  readonly rows: number[] = [];
  readonly #table: CandidateTable;
  readonly #reasons: string[] = [];
  readonly #reasonOfRow: Uint8Array;

  constructor(table: CandidateTable, needed: readonly NeededColumn[]) {
    this.#table = table;
    this.#reasonOfRow = new Uint8Array(table.rowCount);
    for (const row of table.source.shortRows) this.#drop(row, "there are too few cells");
    table.source.numbersAt(0, (row, text) => {
      if (SUMMARY_WORD.test(text)) this.#drop(row, "the cells sum up other rows");
    });
    for (const { word, values, mustBePositive } of needed) {
      for (let row = 0; row < values.length; row++) {
        if (!Number.isFinite(values[row])) this.#drop(row, `the ${word} is missing`);
        else if (mustBePositive && values[row] <= 0) this.#drop(row, `the ${word} is not above zero`);
      }
    }
    table.values("rogue")?.forEach((flag, row) => {
      if (flag > 0) this.#drop(row, ROGUE);
    });
    for (let row = 0; row < table.rowCount; row++) if (this.#reasonOfRow[row] === 0) this.rows.push(row);
  }

  reasonOf(row: number): string | null {
    return this.#reasons[this.#reasonOfRow[row] - 1] ?? null;
  }

  get dropped(): DroppedRows[] {
    return this.#reasons.map((reason, at) => {
      const dropped: DroppedRows = { reason, count: 0, examples: [] };
      this.#reasonOfRow.forEach((code, row) => {
        if (code === at + 1 && dropped.count++ < 3) dropped.examples.push(this.#table.source.placeOf(row));
      });
      return dropped;
    });
  }

  requireRows(count: number, purpose: string): void {
    if (this.rows.length >= count) return;
    const found = `${this.#table.name} has ${counted(this.rows.length, "usable row")}, and ${purpose} needs ${count}.`;
    throw new ExovetError(
      "input",
      [found, ...this.dropped.map((dropped) => describeDropped(dropped)), ...this.#table.warnings].join(" "),
    );
  }

  #drop(row: number, reason: string): void {
    this.#reasonOfRow[row] ||= this.#reasons.indexOf(reason) + 1 || this.#reasons.push(reason);
  }
}

export function describeDropped({ reason, count, examples }: DroppedRows, fate = "Left out"): string {
  return `${fate} ${counted(count, "row")} where ${reason} (${examples.join(", ")}${count > examples.length ? ", …" : ""}).`;
}

/** For the models, which need a period, a duration and a depth, and can do without the rest. */
export function screenSignals(table: CandidateTable): Screening {
  const needed = Object.entries(CORE_WORDS).map(([quantity, word]) => ({
    word,
    values: table.required(quantity as keyof typeof CORE_WORDS),
    mustBePositive: true,
  }));
  return new Screening(table, needed);
}
