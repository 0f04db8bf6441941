import type { Argv } from "yargs";
import { readLightCurve } from "../lightcurve/read.ts";
import { readOptionsShape } from "../lightcurve/read-options.ts";
import type { LightCurve } from "../lightcurve/types.ts";
import { localOptionsShape, type ScoreOptions, scienceOptionsShape } from "../pipeline/options.ts";
import { flagsFor, optionsIn } from "./flags.ts";

export interface StarArguments {
  json?: boolean;
  paths: string[];
}

/** The flags of every command that scores light curves. */
export function withScoreFlags<Arguments>(yargs: Argv<Arguments>): Argv<Arguments> {
  return yargs
    .options(flagsFor(scienceOptionsShape, "Signal and star:"))
    .options(flagsFor(localOptionsShape, "Tables, model and hardware:"))
    .options(flagsFor(readOptionsShape, "Reading:")) as Argv<Arguments>;
}

export function withStarArguments<Arguments>(yargs: Argv<Arguments>): Argv<Arguments & StarArguments> {
  return withScoreFlags(yargs).positional("paths", {
    type: "string",
    array: true,
    demandOption: true,
    describe: "One star's files or folder; - is standard input",
  });
}

export function scoreOptionsIn(argv: object): ScoreOptions {
  return optionsIn(argv, { ...scienceOptionsShape, ...localOptionsShape });
}

export function readStar(argv: StarArguments): Promise<LightCurve> {
  return readLightCurve(argv.paths, optionsIn(argv, readOptionsShape));
}
