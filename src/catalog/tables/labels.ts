import { ExovetError } from "../../base/errors.ts";
import { looseName } from "../../formats/columns.ts";

export const UNLABELLED = -1;

export interface Labels {
  /** Those that occur, from the least planet-like to the most. */
  classes: string[];
  /** Each row's index in `classes`, or UNLABELLED. */
  ofRow: Int8Array;
  /** Words that name no class, with their counts. */
  unknownWords: Map<string, number>;
}

type Scheme = Record<string, readonly string[]>;

const PLANET = ["confirmed", "confirmedplanet", "knownplanet", "validated", "cp", "kp", "planet", "1", "true", "yes"];
const IMPOSTOR = ["falsepositive", "refuted", "fp", "eb", "binary", "eclipsingbinary", "neb", "beb"];
const NOISE = ["falsealarm", "fa", "noise", "junk", "is", "v"];
const NO_LABEL = ["", "unk", "unknown", "notdispositioned", "nan", "na", "null", "none", "o"];

const DISPOSITIONS: Scheme = {
  "FALSE POSITIVE": [...IMPOSTOR, ...NOISE, "0", "false", "no"],
  CANDIDATE: ["candidate", "planetcandidate", "pc", "apc"],
  CONFIRMED: PLANET,
};
// Beside these two, "PC" is the planet class itself, not an open case.
const TRAINING_SET: Scheme = { NTP: ["ntp", ...NOISE], AFP: ["afp", ...IMPOSTOR], PC: ["pc", ...PLANET] };

export function isPlanetClass(name: string): boolean {
  return ["CANDIDATE", "CONFIRMED", "PC"].includes(name);
}

export function parseLabels(cells: readonly string[]): Labels {
  const wordOf = new Map([...new Set(cells)].map((cell) => [cell, looseName(cell.replace(/^([01])\.0+$/, "$1"))]));
  const words = new Set(wordOf.values());
  const scheme = words.has("ntp") || words.has("afp") ? TRAINING_SET : DISPOSITIONS;
  const classes = Object.keys(scheme).filter((name) => scheme[name].some((word) => words.has(word)));
  const unknownWords = new Map<string, number>();
  const ofRow = Int8Array.from(cells, (cell) => {
    const word = wordOf.get(cell) as string;
    const label = classes.findIndex((name) => scheme[name].includes(word));
    if (label < 0 && !NO_LABEL.includes(word)) unknownWords.set(cell, (unknownWords.get(cell) ?? 0) + 1);
    return label;
  });
  return { classes, ofRow, unknownWords };
}

export function describeUnknownWords({ unknownWords }: Labels): string[] {
  if (unknownWords.size === 0) return [];
  const listed = [...unknownWords].slice(0, 5).map(([word, count]) => `"${word.slice(0, 40)}" (${count})`);
  const known = "CONFIRMED, CANDIDATE, FALSE POSITIVE; CP, KP, PC, APC, FP, FA; PC, AFP, NTP; 1, 0";
  return [`Rows labelled ${listed.join(", ")} count as unlabelled. The labels understood are ${known}.`];
}

export function noLabelsError(name: string): ExovetError {
  const advice = "Give --labels TABLE, name the column with --columns label=NAME, or train only --target surrogate.";
  return new ExovetError("input", `${name} has no labels. ${advice}`);
}
