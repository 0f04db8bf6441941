import { parseOptions } from "../base/options.ts";
import { ArrayTable } from "../formats/array-table.ts";
import { readPart } from "./part.ts";
import { type ReadOptions, readOptionsSchema } from "./read-options.ts";
import { tidyStarId } from "./star-id.ts";
import { stitch } from "./stitch.ts";
import type { LightCurve } from "./types.ts";

type Values = ArrayLike<number | null>;

/** Null and NaN mark missing values. */
export interface LightCurveArrays {
  time: Values;
  flux: Values;
  fluxErr?: Values | null;
  quality?: Values | null;
  /** Such as "TIC 25155310". */
  id?: string | null;
}

/** Makes a light curve of arrays, by the rules for a file's columns. The arrays are not changed. */
export function lightCurveFromArrays(arrays: LightCurveArrays, options: ReadOptions = {}): LightCurve {
  const columns = new Map<string, Values>();
  for (const name of ["time", "flux", "fluxErr", "quality"] as const) if (arrays[name]) columns.set(name, arrays[name]);
  const recipe = { product: "arrays", table: new ArrayTable("The data", columns), id: tidyStarId(arrays.id) };
  return stitch([readPart(recipe, parseOptions(readOptionsSchema, options))]);
}
