import * as z from "zod";
import { readOptionsShape } from "../lightcurve/read-options.ts";
import { scienceOptionsShape } from "../pipeline/options.ts";

/** What a request may choose. Nothing here names a file. */
export const uploadOptionsSchema = z.strictObject({ ...scienceOptionsShape, ...readOptionsShape });

const values = z.array(z.number().nullable());

export const uploadedArraysSchema = z.object({
  time: values.describe("In days"),
  flux: values,
  fluxErr: values.optional(),
  quality: values.optional().describe("Each point's flags; as text, which flagged points to drop"),
  id: z.string().optional().describe("Such as TIC 25155310"),
});
