import { mentions, type Product } from "./product.ts";

const LOW_PRECISION = 2 ** 30;

/** MIT's Quick-Look Pipeline. Its detrended columns have been flattened without masking transits, so SAP_FLUX it is. */
export const qlp: Product = {
  recognises: (primary) => mentions(primary, "ORIGIN", "MIT/QLP"),
  recipe: (file) => ({
    product: "QLP",
    table: file.firstTable(),
    flux: "SAP_FLUX",
    fluxKind: "flux",
    fluxErr: ["DET_FLUX_ERR", "KSPSAP_FLUX_ERR"],
    corrected: /./,
    extraMask: { hard: LOW_PRECISION, hardest: LOW_PRECISION },
  }),
};
