import * as z from "zod";
import { recipeSchema } from "./recipe.ts";

export const MANIFEST_FILE = "manifest.json";
export const NETWORK_FILE = "model.onnx";
export const MODEL_FORMAT_VERSION = 1;

const range = z.tuple([z.number(), z.number()]);

export const manifestSchema = z.object({
  formatVersion: z.int(),
  name: z.string(),
  /** Of the ONNX file. */
  sha256: z.string(),
  recipe: recipeSchema,
  /** The probabilities are softmax(logits / temperature + bias). */
  calibration: z.object({ temperature: z.number().positive(), bias: z.array(z.number()).length(3) }),
  /** The range of each measurement in training, by its name in `Measurements`. */
  familiar: z.record(z.string(), range),
  /** The architecture, settings, seed, data and validation figures. Scoring reads none of it. */
  training: z.record(z.string(), z.unknown()),
});

export type Manifest = z.infer<typeof manifestSchema>;
