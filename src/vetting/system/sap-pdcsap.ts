import { firstAtOrAfter, median } from "../../stats/descriptive.ts";
import { doubt, fail, inPercent, inSigmas, notRun, pass, type VettingTest } from "../test.ts";
import { localDepthShare } from "./local-depth.ts";

const THRESHOLD = 3;
/** Of the depth: what errors in the crowding and the sky can explain. */
const DEPTH_FLOOR = 0.1;
const ABSENT_SHARE = 0.2;

export const sapPdcsap: VettingTest = {
  name: "sap-pdcsap",
  run(evidence) {
    const { uncorrectedFlux, flux, time, sources } = evidence.lightCurve;
    if (!uncorrectedFlux) return notRun("The file does not have both SAP and PDCSAP flux.");
    const undiluted = new Float32Array(time.length);
    for (const { startTime, endTime, targetFluxShare } of sources) {
      const [from, to] = [firstAtOrAfter(time, startTime), firstAtOrAfter(time, endTime) + 1];
      const own = median(uncorrectedFlux.subarray(from, to).filter(Number.isFinite)) * (targetFluxShare ?? 1);
      for (let point = from; point < to; point++) undiluted[point] = uncorrectedFlux[point] / own;
    }
    const [sap, pdcsap] = [undiluted, flux].map((values) => localDepthShare(evidence, values));
    if (sap.count === 0 || pdcsap.value < THRESHOLD * pdcsap.error)
      return notRun("The dip is too weak to measure without detrending.");
    const share = sap.value / pdcsap.value;
    const error = sap.error / pdcsap.value;
    const sigmas = Math.abs(share - 1) / Math.hypot(error, DEPTH_FLOOR);
    const shows = `SAP flux, less the neighbours' light, shows ${inPercent(share)} of PDCSAP's depth (${inSigmas(sigmas)})`;
    if (sigmas <= THRESHOLD) return pass(sigmas, THRESHOLD, `${shows}.`);
    return share + THRESHOLD * error < 2 * ABSENT_SHARE && share < ABSENT_SHARE
      ? fail("false-alarm", sigmas, THRESHOLD, `${shows}: the pipeline's correction made the dip.`)
      : doubt(sigmas, THRESHOLD, `${shows}: the pipeline's correction changed the dip.`);
  },
};
