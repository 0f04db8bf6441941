import type { LightCurve } from "../../lightcurve/types.ts";
import { HOURS_PER_DAY, PPM } from "../curve.ts";
import { Detrender } from "../detrend.ts";
import { combine } from "../estimates.ts";
import { measureEvents } from "../events.ts";
import { densityOf, durationFor, scaledAxisFor } from "../orbit.ts";
import { depthOf, type LimbDarkening, limbDarkeningOf, type Transit, transitFlux } from "../transit.ts";
import type { Eclipser, InjectedSignal } from "./scenario.ts";

const UNIFORM_DISC: LimbDarkening = { u1: 0, u2: 0 };

function transitOf(eclipser: Eclipser, { time, star, mission }: LightCurve): Transit & { periodDays: number } {
  const { periodDays, radiusRatio, impact, speed = 1, host = star } = eclipser;
  const limb = limbDarkeningOf(host.teffK, mission);
  // Bodies cannot overlap, whatever period was asked for.
  const scaledAxis = Math.max(scaledAxisFor(periodDays, densityOf(host) ?? 1), 1.1 * (1 + radiusRatio));
  const durationDays = Math.min(durationFor(periodDays, scaledAxis, radiusRatio, impact) / speed, 0.45 * periodDays);
  const epoch = time[0] + eclipser.firstTransitDays;
  return { periodDays, epoch, durationDays, depth: depthOf(radiusRatio, impact, limb), radiusRatio, impact, limb };
}

/** The system's light over its light at quadrature, less 1. */
function variationOf(eclipser: Eclipser, transit: Transit & { periodDays: number }, time: Float64Array) {
  const { lightRatio = 0, secondaryPhase = 0.5, phaseCurve = 0, ellipsoidal = 0, radiusRatio, impact } = eclipser;
  const behind = { radiusRatio: 1 / radiusRatio, impact: impact / radiusRatio, limb: UNIFORM_DISC };
  const hiddenShare = depthOf(behind.radiusRatio, behind.impact, behind.limb);
  const epoch = transit.epoch + secondaryPhase * transit.periodDays;
  // A uniform disc loses the area that it shares with the host, so its eclipse has a plain transit's shape.
  const hostLight = transitFlux(time, transit);
  const ownLight = lightRatio > 0 && transitFlux(time, { ...transit, epoch, depth: hiddenShare, limb: UNIFORM_DISC });
  const atQuadrature = 1 + lightRatio * (1 - phaseCurve / 2);
  const variation = Float64Array.from(hostLight, (light, point) => {
    if (!ownLight && ellipsoidal === 0) return light - 1;
    const cosine = Math.cos((2 * Math.PI * (time[point] - transit.epoch)) / transit.periodDays);
    const own = ownLight ? ownLight[point] * lightRatio * (1 - (phaseCurve * (1 + cosine)) / 2) : 0;
    return (light * (1 - 2 * ellipsoidal * cosine ** 2) + own) / atQuadrature - 1;
  });
  return { variation, depth: transit.depth / atQuadrature, secondaryDepth: (hiddenShare * lightRatio) / atQuadrature };
}

/** A copy of the curve with the eclipses in it. `weight` is each point's 1/variance, and is measured where absent. */
export function injectEclipsers(
  curve: LightCurve,
  eclipsers: Eclipser[],
  weight: Float32Array = new Detrender(curve).detrend([]).curve.weight,
): { curve: LightCurve; truth: InjectedSignal[] } {
  const flux = curve.flux.slice();
  const truth = eclipsers.map((wanted): InjectedSignal => {
    const precisionOf = (transit: Transit) => {
      const events = measureEvents({ time: curve.time, flux, weight }, transit);
      return {
        error: combine(events.depth, 1).error,
        transits: events.coverage.filter((share) => share >= 0.5).length,
      };
    };
    let eclipser = wanted;
    const depthWanted =
      wanted.snr === undefined ? Number.NaN : wanted.snr * precisionOf(transitOf(wanted, curve)).error;
    if (wanted.kind === "planet" && depthWanted < 0.5) {
      // A planet takes the size that its SNR asks for, so that its shape still fits its depth.
      const growth = Math.sqrt(depthWanted / transitOf(wanted, curve).depth);
      const radiusRatio = Math.min(1, wanted.radiusRatio * growth);
      const impact = (wanted.impact * (1 + radiusRatio)) / (1 + wanted.radiusRatio);
      eclipser = { ...wanted, radiusRatio, impact, lightRatio: (wanted.lightRatio ?? 0) * growth ** 2 };
    }
    const transit = transitOf(eclipser, curve);
    const { error, transits } = precisionOf(transit);
    const { variation, depth, secondaryDepth } = variationOf(eclipser, transit, curve.time);
    const scale = Number.isFinite(depthWanted)
      ? Math.min((wanted.snr ?? 0) * error, 0.9) / depth
      : (eclipser.lightShare ?? 1);
    for (let point = 0; point < flux.length; point++) flux[point] *= 1 + scale * variation[point];
    return {
      kind: eclipser.kind,
      periodDays: transit.periodDays,
      epochBjd: transit.epoch,
      durationHours: transit.durationDays * HOURS_PER_DAY,
      depthPpm: (scale * depth) / PPM,
      secondaryDepthPpm: (scale * secondaryDepth) / PPM,
      radiusRatio: eclipser.radiusRatio,
      impact: eclipser.impact,
      snr: (scale * depth) / error,
      transits,
    };
  });
  return { curve: { ...curve, flux }, truth };
}
