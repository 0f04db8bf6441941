import { resolve } from "node:path";
import { readModelFiles, SHIPPED_MODELS } from "../classifier/model.ts";

/** Tells whether two machines, or two runs, have the same networks. */
export function modelsHash(model: string | undefined): string {
  return (model ? [model] : SHIPPED_MODELS).map((name) => readModelFiles(name).manifest.sha256.slice(0, 8)).join(" ");
}

/** The model's name as a worker in another folder can use it. */
export function portableModel(model: string | undefined): string | undefined {
  return model && !SHIPPED_MODELS.includes(model) ? resolve(model) : model;
}
