import { problemWith } from "../ephemeris-problem.ts";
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
    const warnings: string[] = [];
    const signals = [...file.tables()].flatMap(({ keywords }, index): ListedSignal[] => {
      const periodDays = keywords.number("TPERIOD");
      if (periodDays === null) return [];
      const name = `TCE ${index + 1}`;
      const epoch = (keywords.number("TEPOCH") ?? Number.NaN) + (timeSystemInHeader(keywords)?.offsetDays ?? 0);
      const [durationHours, depthPpm] = [keywords.number("TDUR") ?? Number.NaN, keywords.number("TDEPTH")];
      const problem = problemWith(periodDays, epoch, durationHours);
      if (!problem) return [{ starId, name, periodDays, epoch, durationHours, depthPpm, disposition: null, star: {} }];
      warnings.push(`${file.name}: ${name} is left out: ${problem}.`);
      return [];
    });
    const table = file.firstTable();
    const product = "Data Validation";
    return { product, table, flux: "LC_INIT", fluxKind: "relative", corrected: /./, rank: 2, signals, warnings };
  },
};
