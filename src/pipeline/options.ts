import * as z from "zod";
import { BACKENDS } from "../base/compute.ts";
import type { ListedSignal, Star } from "../lightcurve/types.ts";

const positive = z.number().positive();
const TIME = String.raw`\s*-?(?:\d+(?:\.\d*)?|\.\d+)\s*`;
const RANGES = new RegExp(`^${TIME}:${TIME}(?:,${TIME}:${TIME})*$`);

/** The options that change the science and name no file, so that every interface can take them. */
export const scienceOptionsShape = {
  period: z.number().min(0.01).max(1e5).optional().describe("The signal's period, in days"),
  epoch: z.number().optional().describe("A mid-transit time, as BJD or in the file's own time system"),
  duration: z.number().min(0.01).max(1000).optional().describe("The transit's duration, in hours"),
  search: z.boolean().optional().describe("Search for more signals beside the given ones"),
  minPeriod: z.number().min(0.05).max(1e5).optional().describe("The shortest period to search, in days (default 0.2)"),
  maxPeriod: z
    .number()
    .min(0.05)
    .optional()
    .describe("The longest period to search, in days (default: the data's span)"),
  detrendDays: z
    .number()
    .min(0.02)
    .max(1000)
    .optional()
    .describe("The spline's knot spacing, in days (default: by BIC)"),
  mask: z
    .string()
    .regex(RANGES, "expected ranges such as 1330.1:1331.5,1340:1341")
    .optional()
    .describe("Times to leave out, as from:to,from:to, in the same system as an epoch"),
  teff: z.number().min(500).max(300_000).optional().describe("The star's temperature, in K"),
  radius: positive.max(3000).optional().describe("The star's radius, in solar radii"),
  radiusError: positive.optional().describe("The error of that radius (default: 10%)"),
  logg: z.number().min(-1).max(10).optional().describe("log10 of the star's surface gravity, in cm/s²"),
  mass: positive.max(300).optional().describe("The star's mass, in solar masses"),
  explain: z.boolean().optional().describe("Add the network's attention weights by phase"),
  arrays: z.boolean().optional().describe("Add the trend, detrended curve, model and periodogram, for plotting"),
};

/** The options that belong to whoever runs the program: they name files, or the hardware to use. */
export const localOptionsShape = {
  candidates: z.string().optional().describe("A KOI, TCE or TOI table, or your own: score the star's listed signals"),
  stars: z.string().optional().describe("A table of stellar parameters, which overrides the file's header"),
  known: z
    .array(z.string())
    .optional()
    .describe("Tables of TOIs, KOIs or binaries, or earlier results: say what is new"),
  model: z.string().optional().describe("kepler, tess or a model's folder (default: by mission)"),
  backend: z.enum(BACKENDS).optional().describe("Where to compute (default: auto)"),
  threads: z.number().int().min(1).max(1024).optional().describe("Threads for a long search (default: all cores)"),
};

const isObject = (value: unknown): boolean => typeof value === "object" && value !== null;

export const scoreOptionsSchema = z.strictObject({
  ...scienceOptionsShape,
  ...localOptionsShape,
  // A program that scores many stars reads its tables once, and passes each star's share.
  candidates: z.union([z.string(), z.array(z.custom<ListedSignal>(isObject))]).optional(),
  stars: z.union([z.string(), z.custom<Partial<Star>>(isObject)]).optional(),
});

export type ScoreOptions = z.output<typeof scoreOptionsSchema>;
