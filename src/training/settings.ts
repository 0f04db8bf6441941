import * as z from "zod";
import { recipeSchema } from "../classifier/recipe.ts";
import { architectureSchema } from "./network.ts";

const share = z.number().min(0).max(1);
const rate = z.number().min(0).max(0.9);

/** All that decides a network, besides its data and seed. */
export const settingsSchema = z.strictObject({
  recipe: recipeSchema.omit({ binning: true }),
  architecture: architectureSchema,
  epochs: z.int().positive(),
  batchSize: z.int().positive(),
  learningRate: z.number().positive(),
  /**
   * - `plateau` halves the rate when the validation loss stalls, stops early, and keeps the epoch with the best F1.
   * - `cosine` warms up, decays to zero, and keeps the last epoch.
   */
  schedule: z.enum(["plateau", "cosine"]),
  /** The penalty on the sum of squared weights. */
  l2: z.number().min(0),
  /** Decay apart from the gradient, as in AdamW. Unlike the penalty, it spares weights with faint gradients. */
  weightDecay: z.number().min(0),
  lstmDropout: rate,
  headDropout: rate,
  /** Classes weigh by their inverse frequency to this power: 0 leaves them alone, and 1 balances them. */
  classBalance: share,
  /** The chances, per row and epoch, that time runs backwards, that the star is unknown, and that noise is added. */
  reverseShare: share,
  unknownStarShare: share,
  noiseShare: share,
  /** The scatter given to depth and SNR, in natural logarithms, since each pipeline measures them in its own way. */
  jitter: share,
  /** How many networks are trained first, to teach the one that is kept. With none it learns from the labels alone. */
  teachers: z
    .int()
    .min(0)
    .max(100)
    .refine((count) => count !== 1, "One teacher is no ensemble"),
});

export type Settings = z.infer<typeof settingsSchema>;
