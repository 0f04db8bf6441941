import { parseOptions } from "../../base/options.ts";
import type { VetResult } from "../../base/vet-result.ts";
import type { LightCurve } from "../../lightcurve/types.ts";
import { vetStar } from "../../pipeline/vet.ts";
import { type VetOptions, vetOptionsSchema } from "../../pipeline/vet-options.ts";
import { renderReport } from "./report.ts";

/**
 * As `vet`, with the HTML report beside the result.
 *
 * @example
 * const { result, html } = await vetWithReport(await readLightCurve("star.fits"));
 */
export async function vetWithReport(
  curve: LightCurve,
  options: VetOptions = {},
): Promise<{ result: VetResult; html: string }> {
  const analysis = await vetStar(curve, parseOptions(vetOptionsSchema, options));
  return { result: analysis.result, html: renderReport(analysis) };
}
