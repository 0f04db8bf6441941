import { ExovetError } from "../base/errors.ts";
import type { Manifest } from "../classifier/manifest.ts";
import { readModelFiles } from "../classifier/model.ts";
import type { Trained } from "./fit.ts";
import { Network } from "./network.ts";
import { weightsFromOnnx } from "./onnx.ts";
import { settingsSchema } from "./settings.ts";

/** A model's layers and weights, taken back out of its ONNX file. */
export function readNetwork(nameOrFolder: string): Trained & { manifest: Manifest } {
  const { manifest, network: onnx } = readModelFiles(nameOrFolder);
  const settings = settingsSchema
    .pick({ architecture: true, teachers: true })
    .partial({ teachers: true })
    .loose()
    .safeParse(manifest.training.settings);
  if (!settings.success) throw new ExovetError("input", `The manifest of ${nameOrFolder} records no architecture.`);
  const network = new Network(settings.data.architecture, manifest.recipe, Boolean(settings.data.teachers));
  return { network, weights: weightsFromOnnx(network, onnx), manifest };
}
