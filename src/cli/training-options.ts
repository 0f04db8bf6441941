import type { Argv } from "yargs";
import { ExovetError } from "../base/errors.ts";
import { DEFAULT_SEED } from "../base/random.ts";

export interface TrainingArguments {
  json?: boolean;
  datasets: string[];
  out: string;
  epochs?: number;
  set: string[];
  seed: number;
}

export function wholeNumber(option: string, least: number, most: number): (value: number) => number {
  return (value) => {
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new ExovetError("usage", `--${option} takes a whole number from ${least} to ${most}.`);
  };
}

export const seedOption = {
  type: "number",
  default: DEFAULT_SEED,
  coerce: wholeNumber("seed", 0, 2 ** 31 - 1),
} as const;

/** The options that `train` and `compare` share. */
export function withTrainingOptions<Options>(yargs: Argv<Options>) {
  return yargs
    .positional("datasets", { type: "string", array: true, demandOption: true, describe: "Folders of labelled views" })
    .option("out", { type: "string", demandOption: true, describe: "The folder to write; a run resumes from it" })
    .option("epochs", { type: "number", describe: "The most passes over the data" })
    .option("set", {
      type: "string",
      array: true,
      default: [],
      describe: "Change a preset's setting, as in learningRate=1e-4 or architecture.global.lstms=[64]",
    })
    .option("seed", seedOption);
}
