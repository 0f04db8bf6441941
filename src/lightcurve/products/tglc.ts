import { mentions, type Product } from "./product.ts";

/** TESS-Gaia Light Curves. Of its four fluxes, the calibrated aperture keeps depths best. */
export const tglc: Product = {
  recognises: (primary) => mentions(primary, "ORIGIN", "TGLC"),
  recipe: (file) => ({
    product: "TGLC",
    table: file.firstTable(),
    flux: ["cal_aper_flux", "cal_psf_flux"],
    fluxKind: "flux",
    corrected: /./,
  }),
};
