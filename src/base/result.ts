import * as z from "zod";
import { knownSchema } from "./known.ts";

const maybe = z.number().nullable();
const numbers = z.array(z.number());

export const verdictSchema = z.enum(["planet-candidate", "false-positive", "false-alarm", "inconclusive"]);

export const testSchema = z.object({
  name: z.string(),
  status: z.enum(["pass", "fail", "not-run"]),
  value: maybe,
  threshold: maybe,
  message: z.string().describe("What was found, or why the test did not run"),
});

const starSchema = z.object({
  teffK: maybe,
  logg: maybe,
  radiusSun: maybe,
  radiusSunError: maybe,
  massSun: maybe,
  magnitude: maybe,
  raDeg: maybe,
  decDeg: maybe,
});

const ephemerisSchema = z.object({ periodDays: maybe, epochBjd: maybe, durationHours: maybe });

const fitSchema = z.object({
  periodErrorDays: maybe,
  epochErrorDays: maybe,
  epochPeriodCovariance: maybe.describe("In days²"),
  durationErrorHours: maybe,
  depthErrorPpm: maybe,
  radiusRatio: z.number(),
  radiusRatioError: z.number(),
  radiusErrorEarth: maybe.describe("Includes the error of the star's radius"),
  impact: z.number(),
  impactError: z.number(),
  scaledSemiMajorAxis: maybe.describe("a/R*, for a circular orbit"),
  impliedDensitySun: maybe,
  insolationEarth: maybe,
  equilibriumTemperatureK: maybe.describe("For an albedo of 0.3"),
  limbDarkening: z.object({ u1: z.number(), u2: z.number() }),
});

const attentionSchema = z.object({ phase: numbers, weight: numbers });

export const candidateSchema = z.object({
  name: z.string().nullable().describe("From the candidate table"),
  origin: z.enum(["given", "search"]),
  periodDays: maybe.describe("Null for a single transit"),
  epochBjd: z.number().describe("Mid-transit; in the file's own numbers where target.timeSystem is unknown"),
  durationHours: z.number(),
  depthPpm: maybe,
  snr: maybe,
  transits: z.number().describe("How many transits have data"),
  radiusEarth: maybe,
  probabilities: z.object({ planet: z.number(), astrophysical: z.number(), falseAlarm: z.number() }).nullable(),
  uncertainty: maybe.describe("Of probabilities.planet, as a standard deviation"),
  verdict: verdictSchema,
  reasons: z.array(z.string()),
  tests: z.array(testSchema),
  fit: fitSchema.nullable().describe("Null where there is no significant dip to fit"),
  given: ephemerisSchema.nullable().describe("The ephemeris as it was given, before refinement"),
  periodAliases: z
    .array(z.object({ periodDays: z.number(), probability: z.number() }))
    .describe("Every period that the data allow, likeliest first; empty where there is only one"),
  periodRangeDays: z.object({ shortest: z.number(), longest: maybe }).nullable().describe("For a single transit"),
  known: knownSchema.optional(),
  attention: z.object({ global: attentionSchema.optional(), local: attentionSchema.optional() }).optional(),
});

const arraysSchema = z.object({
  time: numbers,
  flux: numbers,
  trend: numbers,
  detrended: z.array(maybe).describe("Flux over trend; null for a point that was left out"),
  model: numbers.describe("The fitted transits of every candidate"),
  periodogram: z.object({ periodDays: numbers, snr: numbers }).nullable(),
});

export const resultSchema = z.object({
  schemaVersion: z.literal(1),
  target: z.object({
    id: z.string().nullable(),
    mission: z.enum(["Kepler", "K2", "TESS"]).nullable(),
    points: z.number(),
    spanDays: z.number(),
    timeSystem: z.string(),
    isBarycentric: z.boolean().describe("False where epochs are not corrected to the solar system's barycentre"),
    star: starSchema,
  }),
  candidates: z.array(candidateSchema).describe("Given ephemerides first, then the strongest first"),
  warnings: z.array(z.string()),
  timingsMs: z.object({ total: z.number() }).catchall(z.number()),
  provenance: z.object({
    version: z.string(),
    model: z.string(),
    backend: z.enum(["cpu", "cuda"]).describe("Where the kernels ran; cuda if any did"),
    inference: z.enum(["cpu", "cuda"]).describe("Where the network ran"),
    detrending: z.object({
      knotSpacingDays: z.number(),
      oscillation: z.object({ periodDays: z.number(), amplitudePpm: z.number() }).nullable(),
    }),
    files: z.array(
      z.object({
        name: z.string(),
        product: z.string(),
        sector: maybe,
        timeColumn: z.string(),
        fluxColumn: z.string(),
        fluxKind: z.string().optional(),
        qualityMask: maybe,
      }),
    ),
  }),
  arrays: arraysSchema.optional(),
});

export type Verdict = z.infer<typeof verdictSchema>;
export type TestResult = z.infer<typeof testSchema>;
export type Candidate = z.infer<typeof candidateSchema>;
export type ScoreResult = z.infer<typeof resultSchema>;
