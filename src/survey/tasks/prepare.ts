import { loadAddon } from "../../base/addon.ts";
import { Compute } from "../../base/compute.ts";
import { loadModel, SHIPPED_MODELS } from "../../classifier/model.ts";
import "../../lightcurve/read.ts";
import "../../pipeline/analyse.ts";
import type { ScoreOptions } from "../../pipeline/options.ts";

/** The options that whoever starts the processes chooses for every job. */
export type Engine = Pick<ScoreOptions, "model" | "backend">;

/** Loads what scoring needs, so that a missing part shows at the start and the first job is not slow. */
export default async function prepare({ model, backend }: Engine): Promise<void> {
  loadAddon();
  new Compute({ backend });
  for (const name of model ? [model] : SHIPPED_MODELS) await loadModel(name, backend);
}
