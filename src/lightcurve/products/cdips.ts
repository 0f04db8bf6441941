import { mentions, type Product } from "./product.ts";

/** The Cluster Difference Imaging Photometric Survey, in magnitudes. Its TFA columns can weaken a transit. */
export const cdips: Product = {
  recognises: (primary) => mentions(primary, "ORIGIN", "CDIPS"),
  recipe: (file) => ({
    product: "CDIPS",
    table: file.firstTable(),
    time: "TMID_BJD",
    flux: ["PCA2", "IRM2"],
    fluxKind: "mag",
    corrected: /./,
    rank: 2,
  }),
};
