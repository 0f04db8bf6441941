import { missionInHeader } from "../star.ts";
import { starIdInHeader } from "../star-id.ts";
import { timeSystemInHeader } from "../time-system.ts";
import type { ListedSignal } from "../types.ts";
import { mentions, type Product } from "./product.ts";

/** Data Validation time series: a table per signal. Only the first still holds every transit. */
export const dataValidation: Product = {
  recognises: (primary) => mentions(primary, "CREATOR", "DvTimeSeries"),
  recipe(file) {
    const starId = starIdInHeader(file.primary, missionInHeader(file.primary));
    const signals = [...file.tables()].flatMap(({ keywords }, index): ListedSignal[] => {
      const [periodDays, epoch, durationHours, depthPpm] = ["TPERIOD", "TEPOCH", "TDUR", "TDEPTH"].map((key) =>
        keywords.number(key),
      );
      if (!periodDays || epoch === null || !durationHours || periodDays < 0 || durationHours < 0) return [];
      const bjd = epoch + (timeSystemInHeader(keywords)?.offsetDays ?? 0);
      const name = `TCE ${index + 1}`;
      return [{ starId, name, periodDays, epoch: bjd, durationHours, depthPpm, disposition: null, star: {} }];
    });
    const table = file.firstTable();
    const product = "Data Validation";
    return { product, table, flux: "LC_INIT", fluxKind: "relative", corrected: /./, rank: 2, signals };
  },
};
