import { cdips } from "./cdips.ts";
import { dataValidation } from "./data-validation.ts";
import { eleanor } from "./eleanor.ts";
import { mission } from "./mission.ts";
import type { Product } from "./product.ts";
import { qlp } from "./qlp.ts";
import { targetPixels } from "./target-pixels.ts";
import { tglc } from "./tglc.ts";

/** The first that recognises a file reads it. eleanor keeps its cut-out's header, so it comes before pixels. */
export const PRODUCTS: readonly Product[] = [mission, qlp, tglc, eleanor, cdips, dataValidation, targetPixels];
