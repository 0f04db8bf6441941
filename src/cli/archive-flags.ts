import type { Options } from "yargs";
import { type Author, CADENCES, PROVENANCE_OF_AUTHOR } from "../archive/choices.ts";
import { ExovetError } from "../base/errors.ts";

export const lowerCase = <Name extends string>(text: string): Name => String(text).toLowerCase() as Name;

export function wholeNumber(option: string, least: number): (value: unknown) => number {
  return (value) => {
    if (/^\d+$/.test(String(value)) && Number(value) >= least) return Number(value);
    throw new ExovetError("usage", `--${option} takes whole numbers from ${least}, not "${value}".`);
  };
}

/** Which of a star's files to download. */
export const productFlags = {
  sectors: {
    type: "string",
    array: true,
    alias: "sector",
    describe: "Only these sectors, quarters or campaigns",
    coerce: (lists: string[]): number[] => lists.flatMap((list) => list.split(",")).map(wholeNumber("sectors", 0)),
  },
  author: {
    choices: Object.keys(PROVENANCE_OF_AUTHOR),
    coerce: lowerCase<Author>,
    describe: "Whose light curves; by default the best that each sector has",
  },
  cadence: { choices: CADENCES, describe: "fast is 20 s, short 1 or 2 minutes, long the rest" },
} as const satisfies Record<string, Options>;
