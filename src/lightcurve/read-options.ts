import * as z from "zod";

const lowerCase = (value: unknown): unknown => (typeof value === "string" ? value.toLowerCase() : value);
const oneOf = <const Names extends readonly [string, ...string[]]>(names: Names) =>
  z.preprocess(lowerCase, z.enum(names)).optional();

/** How to read a light curve. Each is needed only where the file does not say, or to overrule it. */
export const readOptionsShape = {
  mission: oneOf(["kepler", "k2", "tess"]).describe("The mission, where the file does not say: kepler, k2 or tess"),
  timeSystem: oneOf(["bjd", "btjd", "bkjd", "bmjd", "rjd", "hjd", "jd", "mjd", "unknown"]).describe(
    "The times' system: bjd, btjd, bkjd, bmjd, rjd (BJD - 2400000), hjd, jd, mjd or unknown",
  ),
  timeColumn: z.coerce.string().optional().describe("The time column's name, or its number from 1"),
  fluxColumn: z.coerce.string().optional().describe("The flux column's name, or its number from 1"),
  fluxKind: oneOf(["flux", "relative", "percent", "ppt", "ppm", "mag", "mmag"]).describe(
    "What the flux column holds: flux (any scale); relative, percent, ppt or ppm (changes about 0); mag or mmag",
  ),
  quality: z.coerce
    .string()
    .toLowerCase()
    .regex(/^(?:none|default|hard|hardest|\d{1,10})$/, "expected none, default, hard, hardest or a bit mask")
    .optional()
    .describe("Which flagged points to drop: none, default, hard, hardest or a bit mask"),
};

export const readOptionsSchema = z.object(readOptionsShape);

export type ReadOptions = z.output<typeof readOptionsSchema>;
export type FluxKind = NonNullable<ReadOptions["fluxKind"]>;
