import { checkLimit } from "../../base/limits.ts";
import { Random } from "../../base/random.ts";
import type { LightCurve, Mission, Source } from "../../lightcurve/types.ts";
import { PPM } from "../curve.ts";
import { activityFactor } from "./activity.ts";
import { injectEclipsers } from "./eclipses.ts";
import type { Activity, InjectedSignal, Observing, Scenario } from "./scenario.ts";

export interface Simulation {
  curve: LightCurve;
  truth: InjectedSignal[];
}

const START_BJD: Record<Mission, number> = { Kepler: 2454965, K2: 2456980, TESS: 2458325 };

function observe({ mission, cadenceMinutes, fileStartDays, fileDays, gapDays }: Observing) {
  const cadenceDays = cadenceMinutes / 1440;
  checkLimit("pointsPerStar", (fileStartDays.length * fileDays) / cadenceDays, "The simulation");
  const times: number[] = [];
  const sources = fileStartDays.map((startDays, file): Source => {
    const startTime = START_BJD[mission] + startDays;
    for (let step = 0; step * cadenceDays < fileDays; step++) {
      if (Math.abs(step * cadenceDays - fileDays / 2) >= gapDays / 2) times.push(startTime + step * cadenceDays);
    }
    return {
      name: `simulated ${file + 1}`,
      product: "simulated",
      sector: file + 1,
      fluxColumn: "flux",
      timeColumn: "time",
      qualityMask: null,
      startTime,
      endTime: times[times.length - 1],
      cadenceDays,
      isDilutionCorrected: true,
      targetFluxShare: 1,
    };
  });
  return { time: Float64Array.from(times), sources };
}

/** A copy of the curve with the activity in it. */
export function injectActivity(curve: LightCurve, activity: Activity, random: Random): LightCurve {
  const factor = activityFactor(curve.time, activity, random);
  return { ...curve, flux: curve.flux.map((flux, point) => flux * factor[point]) };
}

/** The same scenario always gives the same curve. */
export function simulate(scenario: Scenario): Simulation {
  const { seed, star, observing, eclipsers } = scenario;
  const random = new Random(seed);
  const { time, sources } = observe(observing);
  const sigma = observing.noisePpm * PPM * Math.sqrt(60 / observing.cadenceMinutes);
  const filled = (value: number): Float32Array => new Float32Array(time.length).fill(value);
  const steady: LightCurve = {
    id: null,
    mission: observing.mission,
    star,
    time,
    timeSystem: { name: "BJD", offsetDays: 0, isBarycentric: true },
    flux: filled(1),
    fluxErr: filled(sigma),
    centroid: null,
    background: null,
    momentumDumpTimes: new Float64Array(),
    sources,
    warnings: [],
  };
  const { curve, truth } = injectEclipsers(injectActivity(steady, scenario, random), eclipsers, filled(sigma ** -2));
  // The noise comes last: an eclipse does not dim the sky's share of it.
  for (let point = 0; point < time.length; point++) curve.flux[point] += random.normal(0, sigma);
  return { curve, truth };
}
