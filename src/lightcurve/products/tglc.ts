import { viewOfNumbers } from "../../formats/column-view.ts";
import { mentions, type Product } from "./product.ts";

/** TGLC's own flag, for scattered light that can take half the flux, as a bit above the mission's. */
const BAD_BACKGROUND = 2 ** 16;

/** TESS-Gaia Light Curves. Of its four fluxes, the calibrated aperture keeps depths best. */
export const tglc: Product = {
  recognises: (primary) => mentions(primary, "ORIGIN", "TGLC"),
  recipe(file) {
    const table = file.firstTable();
    const [mission, own] = [table.optionalNumbers("TESS_flags"), table.optionalNumbers("TGLC_flags")];
    const flags = own?.map((flag, row) => ((mission?.[row] ?? 0) & 0xffff) | (flag ? BAD_BACKGROUND : 0));
    return {
      product: "TGLC",
      table,
      flux: ["cal_aper_flux", "cal_psf_flux"],
      fluxKind: "flux",
      corrected: /./,
      quality: flags && viewOfNumbers(flags),
      extraMask: { default: BAD_BACKGROUND, hard: BAD_BACKGROUND, hardest: BAD_BACKGROUND },
    };
  },
};
