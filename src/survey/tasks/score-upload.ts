import type * as z from "zod";
import { ExovetError } from "../../base/errors.ts";
import { parseOptions } from "../../base/options.ts";
import { lightCurveFromArrays } from "../../lightcurve/arrays.ts";
import { parseLightCurve } from "../../lightcurve/read.ts";
import type { LightCurve } from "../../lightcurve/types.ts";
import { analyse } from "../../pipeline/analyse.ts";
import type { TaskContext } from "../task.ts";
import { type OpenedUpload, openUpload, optionsInFields, type Upload } from "../upload.ts";
import { uploadedArraysSchema, uploadOptionsSchema } from "../upload-options.ts";
import type { Engine } from "./prepare.ts";

type UploadOptions = z.output<typeof uploadOptionsSchema>;

export interface UploadJob {
  upload: Upload;
  engine: Engine;
}

const LONG_SEARCH_DAYS = 100;
const LONG_CURVE_POINTS = 500_000;

/** Returns the result as JSON text. */
export default async function scoreUpload({ upload, engine }: UploadJob, context: TaskContext): Promise<string> {
  const { curve, options } = await starIn(await openUpload(upload, context.body));
  if (isLong(curve, options)) context.expectLongWork();
  return JSON.stringify((await analyse(curve, { ...options, ...engine, threads: 1 })).result);
}

async function starIn({ files, fields, isJson }: OpenedUpload): Promise<{ curve: LightCurve; options: UploadOptions }> {
  if (isJson) {
    const { time, flux, fluxErr, id, ...rest } = fields;
    // The points' flags and the choice of which to drop share a name.
    const quality = Array.isArray(rest.quality) ? rest.quality : undefined;
    const arrays = parseOptions(uploadedArraysSchema, { time, flux, fluxErr, quality, id });
    const options = optionsInFields(uploadOptionsSchema, quality ? { ...rest, quality: undefined } : rest);
    return { curve: lightCurveFromArrays(arrays, options), options };
  }
  const curves = files.get("file");
  if (!curves || files.size > 1) throw new ExovetError("usage", "Send each light curve as a file part named file.");
  const options = optionsInFields(uploadOptionsSchema, fields);
  return { curve: await parseLightCurve(curves, options), options };
}

function isLong({ time }: LightCurve, { search, period, epoch }: UploadOptions): boolean {
  const isSearch = search ?? (period === undefined && epoch === undefined);
  return time.length > LONG_CURVE_POINTS || (isSearch && time[time.length - 1] - time[0] > LONG_SEARCH_DAYS);
}
