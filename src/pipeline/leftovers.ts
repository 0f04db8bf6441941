import { type Ephemeris, wrapped } from "../signal/curve.ts";
import { maskOf } from "../signal/detrend.ts";
import { areHarmonics } from "../signal/harmonics.ts";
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
    return !isLonger && found.fit.depth < 1.5 * transit.depth && areHarmonics(ephemeris, transit, found.curve.time, 4);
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
