import { ExovetError } from "../../base/errors.ts";
import { Random } from "../../base/random.ts";
import { counted } from "../../base/text.ts";
import { mean } from "../../stats/descriptive.ts";
import { groupBy } from "../../stats/resampling.ts";
import { indices } from "../arrays.ts";
import type { CandidateTable } from "../tables/candidate-table.ts";
import { describeUnknownWords, noLabelsError, parseLabels } from "../tables/labels.ts";
import { CONTEXT_QUANTITIES, CORE_WORDS, type Measurements, type Quantity, selectRows } from "../tables/quantities.ts";

const LEAST_CLASS_ROWS = 10;
/** A column that is blank this much more often in one class than in another was filled in by whoever labelled them. */
const TELLING_GAP = 0.5;

/** Labelled rows, in step. */
export interface Examples {
  signals: Measurements;
  labels: number[];
  classes: string[];
  /** The row itself where its star is not named. */
  stars: (string | number)[];
}

function withoutTellingBlanks(signals: Measurements, labels: readonly number[], warnings: string[]): Measurements {
  const classes = [...groupBy(indices(labels.length), (row) => labels[row]).values()];
  const isTelling = ([quantity, values]: [string, Float64Array]): boolean => {
    if ((CONTEXT_QUANTITIES as readonly string[]).includes(quantity)) return false;
    const blanks = classes.map((rows) => mean(rows.map((row) => Number(Number.isNaN(values[row])))));
    return Math.max(...blanks) - Math.min(...blanks) > TELLING_GAP;
  };
  const telling = Object.entries(signals)
    .filter(isTelling)
    .map(([quantity]) => quantity);
  if (telling.length > 0) {
    warnings.push(`Not used, because their blanks would give the label away: ${telling.join(", ")}.`);
  }
  return Object.fromEntries(
    Object.entries(signals).filter(([quantity]) => !telling.includes(quantity)),
  ) as Measurements;
}

export function examplesOf(
  table: CandidateTable,
  all: Measurements,
  usable: readonly number[],
  settledOnly: boolean,
): Examples {
  if (!table.dispositions) throw noLabelsError(table.name);
  const parsed = parseLabels(table.dispositions);
  table.warnings.push(...describeUnknownWords(parsed));
  const rowsOfClass = groupBy(usable, (row) => parsed.classes[parsed.ofRow[row]]);
  const sizeOf = (name: string): number => rowsOfClass.get(name)?.length ?? 0;
  const wanted = parsed.classes.filter((name) => !settledOnly || name !== "CANDIDATE");
  const classes = wanted.filter((name) => sizeOf(name) >= LEAST_CLASS_ROWS);
  const describe = (names: string[]): string =>
    names.map((name) => `${name} has ${counted(sizeOf(name), "row")}`).join(", ");
  if (classes.length < 2) {
    const need = `Training needs two classes of at least ${LEAST_CLASS_ROWS} usable rows`;
    const found = `${need}, and in ${table.name} ${describe(wanted) || "no row has a label"}.`;
    throw new ExovetError("input", [found, ...describeUnknownWords(parsed)].join(" "));
  }
  const tooSmall = wanted.filter((name) => !classes.includes(name));
  if (tooSmall.length > 0) table.warnings.push(`Left out of training: ${describe(tooSmall)}.`);
  if (!table.starIds)
    table.warnings.push(`${table.name} names no stars, so held-out rows may share stars with the rest.`);

  const labelOf = (row: number): number => classes.indexOf(parsed.classes[parsed.ofRow[row]]);
  const rows = usable.filter((row) => labelOf(row) >= 0);
  const labels = rows.map(labelOf);
  const signals = withoutTellingBlanks(selectRows(all, rows), labels, table.warnings);
  return { signals, labels, classes, stars: rows.map((row) => table.starIds?.[row] ?? row) };
}

/** Columns that a user's table tends to have, or lack, together. Each other one goes with the diagnostics. */
const COLUMN_GROUPS: Quantity[][] = [
  ["snr"],
  ["impact"],
  ["radiusEarth"],
  ["teffK", "logg", "radiusSun", "massSun"],
  ["magnitude"],
  ["raDeg", "decDeg"],
  ["distancePc"],
  ["number"],
  [...CONTEXT_QUANTITIES],
  ["periodError", "epochError", "durationError", "depthError", "impactError"],
];

/** The same rows with groups of columns blanked at random. Trees that never saw a blank would guess which way to send it. */
export function withBlanks(signals: Measurements, seed: number): Measurements {
  const random = new Random(seed);
  const blanked = selectRows(signals, indices(signals.periodDays.length));
  const optional = (Object.keys(blanked) as Quantity[]).filter((quantity) => !(quantity in CORE_WORDS));
  const groups = [...groupBy(optional, (quantity) => COLUMN_GROUPS.find((group) => group.includes(quantity))).values()];
  for (let row = 0; row < blanked.periodDays.length; row++) {
    const chance = random.uniform(0.2, 0.9);
    for (const group of groups.filter(() => random.uniform() < chance)) {
      for (const quantity of group) (blanked[quantity] as Float64Array)[row] = Number.NaN;
    }
  }
  return blanked;
}
