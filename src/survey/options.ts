import { availableParallelism } from "node:os";
import * as z from "zod";
import { localOptionsShape } from "../pipeline/options.ts";

export const seconds = z.number().positive().max(1e6);

export const engineShape = { model: localOptionsShape.model, backend: localOptionsShape.backend };

export const workersShape = {
  workers: z
    .number()
    .int()
    .min(1)
    .max(1024)
    .default(availableParallelism())
    .describe("How many stars to score at once (default: one per core)"),
};
