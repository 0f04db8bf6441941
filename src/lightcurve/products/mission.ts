import { missionInHeader } from "../star.ts";
import type { Product } from "./product.ts";

/** The missions' own light curves, at every cadence, and TESS-SPOC's from full frames. */
export const mission: Product = {
  recognises: (primary) => /FluxExporter|LightCurveExporter/.test(primary.text("CREATOR") ?? ""),
  recipe(file) {
    const name = missionInHeader(file.primary) ?? "Kepler";
    return {
      product: name === "TESS" ? "TESS SPOC" : name,
      table: file.firstTable(),
      time: ["TIME", "T"],
      flux: "PDCSAP_FLUX",
      fluxKind: "flux",
      background: "SAP_BKG",
      rank: 0,
    };
  },
};
