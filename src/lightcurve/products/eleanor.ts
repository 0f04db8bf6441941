import type { Product } from "./product.ts";

/** eleanor and GSFC-eleanor-lite. */
export const eleanor: Product = {
  recognises: (primary) => primary.text("LITE") !== null && primary.text("PCORIGIN") !== null,
  recipe: (file) => ({
    product: "eleanor",
    table: file.firstTable(),
    flux: "CORR_FLUX",
    fluxKind: "flux",
    fluxErr: "FLUX_ERR",
    extraMask: { hardest: 2 ** 17 + 2 ** 18 },
    rank: 2,
  }),
};
