import * as z from "zod";
import type { NamedBytes } from "../formats/bytes.ts";
import type { ContrastCurve } from "../lightcurve/contrast-curve.ts";
import type { NeighbourTable } from "../lightcurve/neighbour-table.ts";
import type { PixelFile } from "../lightcurve/pixels.ts";
import { DEFAULT_THRESHOLDS } from "../vetting/conclusion.ts";
import { scoreOptionsSchema } from "./options.ts";

const share = z.number().min(0).max(1);
const threshold = (name: keyof typeof DEFAULT_THRESHOLDS, values: z.ZodNumber, description: string) =>
  values.optional().describe(`${description} (default ${DEFAULT_THRESHOLDS[name]})`);

/** What `vet` adds to the science options. None names a file, so every interface can take them. */
export const vetScienceOptionsShape = {
  cleared: z.string().optional().describe("Ids of neighbours already excluded from the ground, with commas between"),
  seed: z.number().int().min(0).max(0x7fffffff).optional().describe("Seeds the FPP and the bootstrap (default 42)"),
  minSnr: threshold("minSnr", z.number().min(0), "The SNR that passes the funnel"),
  minProbability: threshold("minProbability", share, "The network's probability above which a candidate passes"),
  maxFpp: threshold("maxFpp", share, "The largest false-positive probability that passes"),
  maxNearby: threshold("maxNearby", share, "Validation needs the neighbours' part of the FPP to be under this"),
  tierSnr: threshold("tierSnr", z.number().min(0), "The SNR that tier 1 needs"),
  tierProbability: threshold("tierProbability", share, "The network's probability that tier 1 needs"),
};

export const vetFileOptionsShape = {
  pixels: z.array(z.string()).optional().describe("Target pixel files or TESScut cut-outs, or a folder of them"),
  neighbours: z.string().optional().describe("A Gaia or TIC table of the stars round the target"),
  contrast: z
    .string()
    .optional()
    .describe("A contrast curve: separations in arcseconds, and differences in magnitudes"),
};

/** A path, a file that is already in memory, or what its reader made of it, known by one of its fields. */
function fileOr<Parsed>(field: keyof Parsed & string) {
  const isContent = (value: unknown): boolean =>
    typeof value === "object" &&
    value !== null &&
    (field in value || ("bytes" in value && value.bytes instanceof Uint8Array));
  return z.custom<string | NamedBytes | Parsed>(
    (value) => typeof value === "string" || isContent(value),
    "expected a path or { name, bytes }",
  );
}

const pixelFile = fileOr<PixelFile>("flux");

export const vetOptionsSchema = scoreOptionsSchema.extend({
  ...vetScienceOptionsShape,
  cleared: z.union([z.string(), z.array(z.string())]).optional(),
  pixels: z.union([z.array(pixelFile), pixelFile]).optional(),
  neighbours: fileOr<NeighbourTable>("stars").optional(),
  contrast: fileOr<ContrastCurve>("points").optional(),
});

export type VetOptions = z.output<typeof vetOptionsSchema>;
