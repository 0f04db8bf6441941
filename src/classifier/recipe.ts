import * as z from "zod";
import { CHANNELS } from "./channels.ts";
import { MEASURED_SCALARS, VIEW_SCALARS } from "./scalars.ts";

const namesOf = <Name extends string>(table: Record<Name, unknown>) => z.array(z.enum(Object.keys(table) as Name[]));
const bins = z.int().min(21).max(10_001);

/** How a fold is binned into the views of a data set. */
export const binningSchema = z.object({
  /** The bin's width is a multiple of the period over the number of bins. */
  global: z.object({ bins, binWidth: z.number().positive() }),
  local: z.object({ bins, binWidthDurations: z.number().positive() }).optional(),
  emptyBins: z.enum(["median", "interpolate"]),
});

const branch = z.object({ bins, channels: namesOf(CHANNELS).min(1) });

/** Everything between a fold and a network's inputs. */
export const recipeSchema = z.object({
  binning: binningSchema,
  global: branch,
  local: branch,
  /** Each goes in with a flag that says whether it is missing. */
  measuredScalars: namesOf(MEASURED_SCALARS),
  viewScalars: namesOf(VIEW_SCALARS),
});

export type Binning = z.infer<typeof binningSchema>;
export type Recipe = z.infer<typeof recipeSchema>;
