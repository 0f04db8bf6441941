import { combine } from "../../signal/estimates.ts";
import { sigmasOfChiSquare } from "../../stats/chi-square.ts";
import { doubt, inPpm, inSigmas, notRun, pass, type VettingTest } from "../test.ts";
import type { Dilution } from "./dilution.ts";

const THRESHOLD = 4;
/** Spots, and errors in the crowding, change a planet's depth between sectors by about this share. */
const DEPTH_FLOOR = 0.05;

export const sectorDepth: VettingTest<{ dilution: Dilution }> = {
  name: "sector-depth",
  run({ dilution }) {
    const depths = dilution.sectors.map(({ depth }) => depth).filter(({ error }) => error < dilution.depth);
    if (depths.length < 2) return notRun("It needs transits in two sectors or quarters.");
    const value = Float64Array.from(depths, (depth) => depth.value);
    const weight = Float64Array.from(depths, ({ error }) => 1 / (error ** 2 + (DEPTH_FLOOR * dilution.depth) ** 2));
    const sigmas = sigmasOfChiSquare(combine({ value, weight }, 1).chiSquare, depths.length - 1);
    const range = `${inPpm(Math.min(...value))} to ${inPpm(Math.max(...value))} (${inSigmas(sigmas)})`;
    return sigmas > THRESHOLD
      ? doubt(sigmas, THRESHOLD, `The depth changes between sectors, as a neighbour's dip does: ${range}.`)
      : pass(sigmas, THRESHOLD, `The depth agrees over ${depths.length} sectors or quarters: ${range}.`);
  },
};
