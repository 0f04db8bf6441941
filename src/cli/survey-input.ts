import type { Argv } from "yargs";
import type * as z from "zod";
import { readOptionsShape } from "../lightcurve/read-options.ts";
import { localOptionsShape, scienceOptionsShape } from "../pipeline/options.ts";
import { vetScienceOptionsShape } from "../pipeline/vet-options.ts";
import type { SurveyOptions } from "../survey/options.ts";
import { flagsFor, optionsIn } from "./flags.ts";
import { withScoreFlags } from "./star-input.ts";

// The neighbours that were cleared are one star's own.
const { cleared, ...vetShape } = vetScienceOptionsShape;

type Shape = Record<string, z.ZodType>;

/** A command's own flags, then those of `score`. Each star has one thread. */
export function withSurveyFlags<Arguments>(yargs: Argv<Arguments>, shape: Shape): Argv<Arguments> {
  yargs.options(flagsFor(shape, "The run:"));
  return withScoreFlags(yargs).options(flagsFor(vetShape, "With --vet:")).hide("threads") as Argv<Arguments>;
}

export function surveyOptionsIn<Fields extends Shape>(
  argv: object,
  shape: Fields,
): z.output<z.ZodObject<Fields>> & Pick<SurveyOptions, "read" | "score"> {
  const score = optionsIn(argv, { ...scienceOptionsShape, ...localOptionsShape, ...vetShape });
  return { ...optionsIn(argv, shape), read: optionsIn(argv, readOptionsShape), score };
}
