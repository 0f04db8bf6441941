import type { Product } from "./product.ts";

/** Target pixel files and TESScut cut-outs, summed over an aperture. */
export const targetPixels: Product = {
  recognises: (primary) => /TargetPixel|astrocut/.test(primary.text("CREATOR") ?? ""),
  recipe: async (file, { quality }) => (await import("../photometry.ts")).photometryRecipe(file, quality),
};
