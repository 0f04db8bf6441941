import { existsSync } from "node:fs";
import type { Argv } from "yargs";
import type { ProductChoice } from "../archive/choices.ts";
import type { FetchedStar, StarRequest } from "../archive/star.ts";
import { ExovetError } from "../base/errors.ts";
import { STANDARD_INPUT } from "../formats/bytes.ts";
import { readLightCurve } from "../lightcurve/read.ts";
import { readOptionsShape } from "../lightcurve/read-options.ts";
import type { LightCurve } from "../lightcurve/types.ts";
import { localOptionsShape, type ScoreOptions, scienceOptionsShape } from "../pipeline/options.ts";
import { productFlags } from "./archive-flags.ts";
import { flagsFor, optionsIn } from "./flags.ts";

export interface StarArguments extends ProductChoice {
  json?: boolean;
  online?: boolean;
  paths: string[];
}

/** The flags of every command that scores light curves. */
export function withScoreFlags<Arguments>(yargs: Argv<Arguments>): Argv<Arguments> {
  return yargs
    .options(flagsFor(scienceOptionsShape, "Signal and star:"))
    .options(flagsFor(localOptionsShape, "Tables, model and hardware:"))
    .options(flagsFor(readOptionsShape, "Reading:")) as Argv<Arguments>;
}

/** yargs drops a lone "-" from a list of positional arguments. */
function restoreStandardInput(argv: Record<string, unknown>): void {
  const wasDropped = process.argv.includes(STANDARD_INPUT) && !Object.values(argv).flat().includes(STANDARD_INPUT);
  if (wasDropped) argv.paths = [argv.paths ?? [], STANDARD_INPUT].flat();
}

export function withStarArguments<Arguments>(yargs: Argv<Arguments>): Argv<Arguments & StarArguments> {
  return withScoreFlags(yargs)
    .options({
      online: { type: "boolean", describe: "Take a star's name for a path, and download its files" },
      ...productFlags,
    })
    .group(["online", ...Object.keys(productFlags)], "Downloading:")
    .implies(Object.fromEntries(Object.keys(productFlags).map((flag) => [flag, "online"])))
    .middleware(restoreStandardInput, true)
    .positional("paths", {
      type: "string",
      array: true,
      demandOption: true,
      describe: "One star's files or folder; - is standard input. With --online, its name",
    }) as Argv<Arguments & StarArguments>;
}

export function scoreOptionsIn(argv: object): ScoreOptions {
  return optionsIn(argv, { ...scienceOptionsShape, ...localOptionsShape });
}

const CATALOGUE_NAME = /^(?:tic|toi|kic|koi|epic)[ _-]?[\d.]+$/i;

/**
 * Reads the star that the arguments stand for. `fetched` is null unless it was downloaded by name;
 * `extras` asks for its pixels or neighbours then.
 */
export async function loadStar(
  argv: StarArguments,
  extras: Pick<StarRequest, "pixels" | "neighbours"> = {},
): Promise<{ curve: LightCurve; fetched: FetchedStar | null }> {
  const options = optionsIn(argv, readOptionsShape);
  // A name needs no quotes, so "TIC 123" may arrive as two words.
  const name = argv.paths.join(" ");
  const couldBeName = !/[/\\]/.test(name) && !argv.paths.some((path) => path === STANDARD_INPUT || existsSync(path));
  if (couldBeName && !argv.online && CATALOGUE_NAME.test(name)) {
    throw new ExovetError("input", `There is no file or folder ${name}. To download that star, add --online.`);
  }
  if (!couldBeName || !argv.online) return { curve: await readLightCurve(argv.paths, options), fetched: null };

  const [{ fetchStar }, { withProgress }] = await Promise.all([import("../archive/star.ts"), import("./progress.ts")]);
  const { sectors, author, cadence } = argv;
  const request = { sectors, author, cadence, ...extras };
  const fetched = await withProgress("Downloading", (report) => fetchStar(name, request, report));
  const curve = await readLightCurve(fetched.lightCurves, options);
  return { curve: { ...curve, warnings: [...fetched.warnings, ...curve.warnings] }, fetched };
}

export async function readStar(argv: StarArguments): Promise<LightCurve> {
  return (await loadStar(argv)).curve;
}
