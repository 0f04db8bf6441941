import { type Ephemeris, wrapped } from "../signal/curve.ts";
import { maskOf } from "../signal/detrend.ts";
import { combine } from "../signal/estimates.ts";
import { areHarmonics, MOST_ORBITS_IN_STEP } from "../signal/harmonics.ts";
import type { Detection } from "../signal/measure.ts";
import type { Signal, Workspace } from "./workspace.ts";

/** Planets that pull on each other can transit this share of a period early or late. */
const LARGEST_MISTIMING = 0.03;

/** Whether a new detection is only more of a known signal: its secondary eclipse, a harmonic, a wing or a mistimed transit. */
export function isLeftover(workspace: Workspace, found: Detection, ephemeris: Ephemeris): boolean {
  const known = workspace.signals.filter((signal) => !signal.isTimingFixed);
  const isHarmonic = ({ transit }: Signal): boolean => {
    // At a multiple of a known period, a dip at another phase could be a planet in resonance.
    const isLonger = (ephemeris.periodDays ?? 0) > 1.5 * (transit.periodDays ?? 0);
    const isInStep = areHarmonics(ephemeris, transit, found.curve.time, 4);
    return isInStep && !isLonger && found.fit.depth < 1.5 * transit.depth && !isInnerPlanet(found, transit);
  };
  if (known.some(isHarmonic)) return true;

  const hosts = known.map((signal) => signal.detection ?? workspace.settle(signal));
  const { center, depth } = found.events;
  let explained = 0;
  let total = 0;
  center.forEach((time, at) => {
    const power = Math.max(0, depth.value[at]) ** 2 * depth.weight[at];
    total += power;
    if (hosts.some((host) => belongsTo(host, time, found))) explained += power;
  });
  return explained > 0.6 * total;
}

/** At a fraction of a known period, a secondary eclipse comes once in each of its orbits, and a planet more often. */
function isInnerPlanet({ curve: { time }, fit, events, redNoise }: Detection, host: Ephemeris): boolean {
  if (fit.periodDays === null || host.periodDays === null) return false;
  const parts = Math.round(host.periodDays / fit.periodDays);
  const orbits = (time[time.length - 1] - time[0]) / host.periodDays;
  if (parts < 2 || orbits > MOST_ORBITS_IN_STEP || fit.durationDays > 0.1 * fit.periodDays) return false;
  const isClear = (at: number): boolean =>
    Math.abs(wrapped(events.center[at] - host.epoch, host.periodDays)) > maskOf(host).durationDays / 2;
  const phases = Array.from({ length: parts }, (_, part) =>
    combine(events.depth, redNoise, (at) => isClear(at) && (events.orbit[at] - part) % parts === 0),
  );
  return phases.filter(({ value, error }) => value > Math.max(3 * error, 0.5 * fit.depth)).length > 1;
}

function belongsTo({ fit: host, events, redNoise }: Detection, time: number, { fit }: Detection): boolean {
  const offsetDays = wrapped(time - host.epoch, host.periodDays);
  const touchesMask = Math.abs(offsetDays) < 0.5 * maskOf(host).durationDays + 0.75 * fit.durationDays;
  if (touchesMask && fit.depth < 1.3 * host.depth) return true;
  if (
    host.periodDays === null ||
    Math.abs(offsetDays) > Math.max(LARGEST_MISTIMING * host.periodDays, 2 * host.durationDays)
  ) {
    return false;
  }
  // A mistimed transit is as deep as the others, and is missing from its own place.
  const own = events.center.findIndex((center) => Math.abs(center - (time - offsetDays)) < host.durationDays);
  const shortfall =
    own < 0 ? Infinity : ((host.depth - events.depth.value[own]) * Math.sqrt(events.depth.weight[own])) / redNoise;
  return shortfall > 3 && fit.depth < 2 * host.depth && fit.depth > 0.6 * host.depth;
}
