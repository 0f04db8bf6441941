import { ExovetError } from "../base/errors.ts";
import { chooseSettings } from "./presets.ts";
import type { Settings } from "./settings.ts";

export interface Variant {
  name: string;
  settings: Settings;
}

const MAX_VARIANTS = 1000;

/** "learningRate=1e-4/1e-3" gives one change for each value. */
function changesAlong(axis: string): string[] {
  const [path, values = ""] = axis.split(/=(.*)/s);
  return values.split("/").map((value) => `${path}=${value}`);
}

/** Every preset at every point of the grid, each with the changes in `set`. */
export function listVariants(choice: { presets: string[]; grid: string[]; set: string[]; epochs?: number }): Variant[] {
  const axes = choice.grid.map(changesAlong);
  const count = axes.reduce((product, axis) => product * axis.length, choice.presets.length);
  if (count === 0 || count > MAX_VARIANTS) {
    throw new ExovetError("usage", `The presets and the grid make ${count} variants. Give 1 to ${MAX_VARIANTS}.`);
  }
  const points = axes.reduce<string[][]>(
    (points, axis) => points.flatMap((point) => axis.map((change) => [...point, change])),
    [[]],
  );
  return choice.presets.flatMap((preset) =>
    points.map((point) => ({
      name: [preset, ...point].join(" "),
      settings: chooseSettings(preset, [...choice.set, ...point], choice.epochs),
    })),
  );
}
