import * as z from "zod";
import { readOptionsShape } from "../lightcurve/read-options.ts";
import { scienceOptionsShape } from "../pipeline/options.ts";
import { vetScienceOptionsShape } from "../pipeline/vet-options.ts";

/** What a request may choose. Nothing here names a file. */
export const uploadOptionsSchema = z.strictObject({ ...scienceOptionsShape, ...readOptionsShape });

export const vetUploadOptionsSchema = uploadOptionsSchema.extend(vetScienceOptionsShape);

const values = z.array(z.number().nullable());

export const uploadedArraysSchema = z.object({
  time: values.describe("In days"),
  flux: values,
  fluxErr: values.optional(),
  quality: values.optional().describe("Each point's flags; as text, which flagged points to drop"),
  id: z.string().optional().describe("Such as TIC 25155310"),
});

export const SCORE_PARTS = { file: "One star's light curves" };

export const VET_PARTS = {
  ...SCORE_PARTS,
  pixels: "Its target pixel files or cut-outs",
  neighbours: "A Gaia or TIC table of the stars round it",
  contrast: "A contrast curve",
};
