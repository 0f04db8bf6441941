import type * as z from "zod";
import { ExovetError } from "../../base/errors.ts";
import { parseOptions } from "../../base/options.ts";
import { lightCurveFromArrays } from "../../lightcurve/arrays.ts";
import { parseLightCurve } from "../../lightcurve/read.ts";
import type { LightCurve } from "../../lightcurve/types.ts";
import type { VetOptions } from "../../pipeline/vet-options.ts";
import { examine, reportOn } from "../examine.ts";
import type { TaskContext } from "../task.ts";
import { type OpenedUpload, openUpload, optionsInFields, type Upload } from "../upload.ts";
import {
  SCORE_PARTS,
  uploadedArraysSchema,
  uploadOptionsSchema,
  VET_PARTS,
  vetUploadOptionsSchema,
} from "../upload-options.ts";
import type { Engine } from "./prepare.ts";

type UploadOptions = z.output<typeof uploadOptionsSchema>;

export interface UploadJob {
  upload: Upload;
  engine: Engine;
  isVet: boolean;
  isReport?: boolean;
}

const LONG_SEARCH_DAYS = 100;
const LONG_CURVE_POINTS = 500_000;

/** Returns the result as JSON text, or the report as HTML. */
export default async function scoreUpload(job: UploadJob, context: TaskContext): Promise<string> {
  const { upload, engine, isVet, isReport } = job;
  if (isVet || isReport) context.expectLongWork();
  const opened = await openUpload(upload, context.body);
  const extras = extrasIn(opened, Object.keys(isVet ? VET_PARTS : SCORE_PARTS));
  const { curve, options } = await starIn(opened, isVet ? vetUploadOptionsSchema : uploadOptionsSchema);
  if (isLong(curve, options)) context.expectLongWork();
  const analysis = await examine(curve, { ...options, ...extras, ...engine }, isVet);
  return isReport ? reportOn(analysis) : JSON.stringify(analysis.result);
}

function extrasIn({ files }: OpenedUpload, names: string[]): Pick<VetOptions, "pixels" | "neighbours" | "contrast"> {
  for (const [name, { length }] of files) {
    if (!names.includes(name))
      throw new ExovetError("usage", `File parts are named ${names.join(" or ")}, not ${name}.`);
    if (length > 1 && name !== "file" && name !== "pixels")
      throw new ExovetError("usage", `Send only one part named ${name}.`);
  }
  return {
    pixels: files.get("pixels"),
    neighbours: files.get("neighbours")?.[0],
    contrast: files.get("contrast")?.[0],
  };
}

async function starIn(
  { files, fields, isJson }: OpenedUpload,
  schema: typeof uploadOptionsSchema,
): Promise<{ curve: LightCurve; options: UploadOptions }> {
  if (isJson) {
    const { time, flux, fluxErr, id, ...rest } = fields;
    // The points' flags and the choice of which to drop share a name.
    const quality = Array.isArray(rest.quality) ? rest.quality : undefined;
    const arrays = parseOptions(uploadedArraysSchema, { time, flux, fluxErr, quality, id });
    const options = optionsInFields(schema, quality ? { ...rest, quality: undefined } : rest);
    return { curve: lightCurveFromArrays(arrays, options), options };
  }
  const curves = files.get("file");
  if (!curves) throw new ExovetError("usage", "Send each light curve as a file part named file.");
  const options = optionsInFields(schema, fields);
  return { curve: await parseLightCurve(curves, options), options };
}

function isLong({ time }: LightCurve, { search, period, epoch }: UploadOptions): boolean {
  const isSearch = search ?? (period === undefined && epoch === undefined);
  return time.length > LONG_CURVE_POINTS || (isSearch && time[time.length - 1] - time[0] > LONG_SEARCH_DAYS);
}
