import * as z from "zod";
import { candidateSchema, resultSchema, testSchema } from "./result.ts";

const number = z.number();
const maybe = z.number().nullable();
const interval = z.object({ low: number, high: number }).describe("95%, by resampling the transits");
const skyOffset = { eastArcsec: number, northArcsec: number };

const fppSchema = z.object({
  value: number.describe("The probability that the dip is anything but a planet of the target"),
  error: number.describe("Monte Carlo error, as a standard deviation"),
  nearby: number.describe("The part of it that falls on listed neighbours"),
  scenarios: z.array(
    z.object({
      name: z.enum([
        "planet",
        "eclipsing-binary",
        "eclipsing-binary-2p",
        "hierarchical-binary",
        "hierarchical-binary-2p",
        "background-binary",
        "background-binary-2p",
      ]),
      neighbour: z.string().nullable().describe("Null for the target and for stars that no table lists"),
      probability: number,
    }),
  ),
  assumptions: z.array(z.string()),
});

const sourceSchema = z.object({
  ...skyOffset,
  offsetArcsec: number,
  errorArcsec: number.describe("Along the least certain direction, with the systematic floor"),
  sigmas: number,
  exclusionRadiusArcsec: number.describe("Any star farther than this from the target is ruled out at 3σ"),
  files: z.array(z.object({ name: z.string(), sector: maybe, ...skyOffset, errorArcsec: number, snr: number })),
});

const neighbourSchema = z.object({
  id: z.string(),
  ...skyOffset,
  separationArcsec: number,
  magnitudeDifference: number,
  apertureShare: number,
  neededDepth: number.describe("The share of its own light that it would have to lose"),
  status: z.enum(["possible", "too-faint", "ruled-out", "cleared"]).describe("ruled-out: by the difference images"),
});

const dilutionSchema = z.object({
  depthPpm: number.describe("As a share of the target's own light"),
  radiusEarth: maybe,
  sectors: z.array(
    z.object({
      sector: maybe,
      targetShare: maybe.describe("Of the aperture's light"),
      correctedBy: z.enum(["pipeline", "header", "neighbours"]).nullable(),
      depthPpm: number,
      errorPpm: number,
    }),
  ),
});

const timingSchema = z.object({
  transits: z.array(z.object({ orbit: number, timeBjd: number, errorMinutes: number, delayMinutes: number })),
  rmsMinutes: number,
  rmsIntervalMinutes: interval,
  significance: number.describe("Of variations, in σ"),
  isSignificant: z.boolean(),
  cycle: z.object({ periodDays: number, amplitudeMinutes: number }).nullable().describe("Where a sinusoid fits them"),
  isFolded: z.boolean().describe("Whether the candidate was folded on these times before it was judged"),
});

const vettedCandidateSchema = candidateSchema.extend({
  conclusion: z.string(),
  standing: z.enum([
    "validated",
    "likely-planet",
    "candidate",
    "doubtful-candidate",
    "false-positive",
    "false-alarm",
    "inconclusive",
  ]),
  missing: z.array(z.string()).describe("What a candidate lacks for validation"),
  score: number.describe("From 0 to 1, for ranking: the network, the FPP and the tests together"),
  tier: maybe.describe("Priority for follow-up, from 1 to 3; null for what is not a planet candidate"),
  funnel: z.array(testSchema),
  fpp: fppSchema.nullable().describe("Null where there is no significant dip"),
  source: sourceSchema.nullable().describe("Where the difference images put the dip, from the target"),
  apertures: z.array(z.object({ radiusPixels: number, depthPpm: number, errorPpm: number })),
  neighbours: z.array(neighbourSchema).nullable().describe("Nearest first; null without a table"),
  dilution: dilutionSchema.nullable(),
  timing: timingSchema.nullable().describe("Null where the transits are too few or too weak to time"),
  population: z
    .object({
      regime: z.string(),
      ambiguity: number.describe("0 at a regime's centre, and 1 where all regimes have equal claims"),
      leadingTerms: z.array(z.object({ words: z.string(), shap: number })).describe("Positive for a planet"),
      summary: z.string(),
    })
    .nullable()
    .describe("Where its figures place it among its mission's catalogued signals. It decides nothing"),
  oddEven: z.object({ depthDifferencePpm: interval, offsetMinutes: interval }).nullable().describe("Odd less even"),
});

export const vetResultSchema = resultSchema.extend({
  candidates: z.array(vettedCandidateSchema).describe("Given ephemerides first, then the strongest first"),
  activity: z.object({
    rotationPeriodDays: maybe.describe("By autocorrelation; null where nothing repeats"),
    rangePpm: maybe.describe("From the 5th to the 95th percentile of the star's light, out of transit"),
  }),
});

export type VettedCandidate = z.infer<typeof vettedCandidateSchema>;
export type VetResult = z.infer<typeof vetResultSchema>;
export type Fpp = z.infer<typeof fppSchema>;
export type Standing = VettedCandidate["standing"];
