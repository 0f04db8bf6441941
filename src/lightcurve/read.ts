import { ExovetError } from "../base/errors.ts";
import { checkLimit } from "../base/limits.ts";
import { parseOptions } from "../base/options.ts";
import { type NamedBytes, readBytes, unpack } from "../formats/bytes.ts";
import { FitsFile, isFits } from "../formats/fits.ts";
import { parseTable } from "../formats/table.ts";
import { isFitsName, listFiles } from "./files.ts";
import { NoPointsError, type Part, readPart } from "./part.ts";
import { recipeForFits, recipeForTable } from "./products/any-table.ts";
import { PRODUCTS } from "./products/index.ts";
import { type ReadOptions, readOptionsSchema } from "./read-options.ts";
import { stitch } from "./stitch.ts";
import type { LightCurve } from "./types.ts";

interface Input {
  load(): NamedBytes | Promise<NamedBytes>;
  /** Text that merely lies in a star's folder may be notes or a table of candidates. */
  isOptional: boolean;
}

/**
 * Reads one star's light curve from files, folders, or "-" for standard input. Formats are told by content.
 *
 * @example
 * const curve = await readLightCurve("TIC25155310", { quality: "hard" });
 */
export async function readLightCurve(paths: string | readonly string[], options?: ReadOptions): Promise<LightCurve> {
  const inputs = listFiles([paths].flat()).map(({ path, isNamed }) => ({
    load: () => readBytes(path),
    isOptional: !isNamed && !isFitsName(path),
  }));
  return readInputs(inputs, options);
}

/** As `readLightCurve`, for files that are already in memory. It never touches the disk. */
export async function parseLightCurve(files: readonly NamedBytes[], options?: ReadOptions): Promise<LightCurve> {
  return readInputs(
    files.map((file) => ({ load: () => file, isOptional: false })),
    options,
  );
}

async function readInputs(inputs: Input[], given: ReadOptions = {}): Promise<LightCurve> {
  const options = parseOptions(readOptionsSchema, given);
  checkLimit("filesPerStar", inputs.length, "This light curve");
  const parts: Part[] = [];
  const skipped: ExovetError[] = [];
  let points = 0;
  for (const { load, isOptional } of inputs) {
    try {
      parts.push(await parsePart(await load(), options));
      points += parts[parts.length - 1].points.time.length;
    } catch (error) {
      if (!(error instanceof NoPointsError || (isOptional && error instanceof ExovetError))) throw error;
      skipped.push(error);
    }
    checkLimit("pointsPerStar", points, "This light curve");
  }
  if (parts.length === 0) throw skipped[0] ?? new ExovetError("usage", "Give at least one light curve file.");
  return stitch(
    parts,
    skipped.map(({ message }) => `A file is left out. ${message}`),
  );
}

async function parsePart(file: NamedBytes, options: ReadOptions): Promise<Part> {
  const bytes = unpack(file);
  if (!isFits(bytes)) return readPart(recipeForTable(await parseTable({ name: file.name, bytes }), "table"), options);
  const fits = new FitsFile(bytes, file.name);
  const product = PRODUCTS.find(({ recognises }) => recognises(fits.primary));
  const recipe = product ? await product.recipe(fits, options) : recipeForFits(fits);
  return readPart({ header: fits.primary, ...recipe }, options);
}
