import { clamp } from "../stats/descriptive.ts";
import { CHANNELS } from "./channels.ts";
import { measureDips } from "./dips.ts";
import type { Recipe } from "./recipe.ts";
import { MEASURED_SCALARS, type Measurements, VIEW_SCALARS } from "./scalars.ts";
import type { Views } from "./views.ts";

export const BRANCHES = ["global", "local"] as const;
export type Branch = (typeof BRANCHES)[number];
export type InputName = Branch | "scalars";

/** One row or several, end to end. A row of a branch is its channels, one after another. */
export type Inputs = Record<InputName, Float32Array>;

const SCALAR_LIMIT = 5;

/** The shape of one row of each input that the network has. */
export function inputShapes(recipe: Recipe): [InputName, number[]][] {
  const scalars = 2 * recipe.measuredScalars.length + recipe.viewScalars.length;
  const shapes = BRANCHES.map((name): [InputName, number[]] => [
    name,
    [recipe[name].channels.length, recipe[name].bins],
  ]);
  return scalars > 0 ? [...shapes, ["scalars", [scalars]]] : shapes;
}

export function joinArrays(arrays: Float32Array[]): Float32Array {
  const joined = new Float32Array(arrays.reduce((length, array) => length + array.length, 0));
  let offset = 0;
  for (const array of arrays) {
    joined.set(array, offset);
    offset += array.length;
  }
  return joined;
}

export function joinRows(rows: Inputs[]): Inputs {
  const join = (name: InputName): Float32Array => joinArrays(rows.map((row) => row[name]));
  return { global: join("global"), local: join("local"), scalars: join("scalars") };
}

/** Overwrites the first scalars of a row, which are the ones that do not come from the views. */
export function setMeasuredScalars(recipe: Recipe, known: Measurements, scalars: Float32Array): void {
  recipe.measuredScalars.forEach((name, at) => {
    const value = MEASURED_SCALARS[name](known);
    scalars[2 * at] = Number.isNaN(value) ? 0 : clamp(value, -SCALAR_LIMIT, SCALAR_LIMIT);
    scalars[2 * at + 1] = Number.isNaN(value) ? 1 : 0;
  });
}

/** The one way from views to a network's inputs, for stored views and fresh ones alike. */
export function prepareInputs(recipe: Recipe, views: Views, known: Measurements): Inputs {
  const seen = recipe.binning.local ? views : { global: views.global };
  const dips = measureDips(seen, known.durationHours / 24 / known.periodDays);
  const branch = ({ channels, bins }: Recipe[Branch]): Float32Array =>
    joinArrays(channels.map((name) => CHANNELS[name](dips, bins)));

  const firstViewScalar = 2 * recipe.measuredScalars.length;
  const scalars = new Float32Array(firstViewScalar + recipe.viewScalars.length);
  setMeasuredScalars(recipe, known, scalars);
  recipe.viewScalars.forEach((name, at) => {
    scalars[firstViewScalar + at] = clamp(VIEW_SCALARS[name](dips), -SCALAR_LIMIT, SCALAR_LIMIT);
  });
  return { global: branch(recipe.global), local: branch(recipe.local), scalars };
}
