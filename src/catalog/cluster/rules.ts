import { rounded } from "../../base/text.ts";
import { quantiles } from "../../stats/descriptive.ts";
import { type Axis, wordFor } from "./space.ts";

/** In standard deviations: a centre nearer the middle than this is not named for that axis. */
const NOTABLE = 0.35;

const ADJECTIVES: Record<string, [low: string, high: string]> = {
  periodDays: ["short-period", "long-period"],
  durationHours: ["brief", "drawn-out"],
  depthPpm: ["shallow", "deep"],
  snr: ["weak", "strong"],
  impact: ["central", "grazing"],
  radiusEarth: ["small", "large"],
};

export const UNITS: Record<string, string> = {
  periodDays: " d",
  durationHours: " h",
  depthPpm: " ppm",
  radiusEarth: " Earth radii",
  teffK: " K",
};

/** A cluster's name, relative to its table: "long-period, drawn-out, deep". */
export function regimeOf(axes: readonly Axis[], center: readonly number[]): string {
  const words = axes.flatMap(({ name }, at) => {
    if (Math.abs(center[at]) < NOTABLE) return name === "periodDays" ? ["mid-period"] : [];
    const [low, high] = Object.hasOwn(ADJECTIVES, name)
      ? ADJECTIVES[name]
      : [`low ${wordFor(name)}`, `high ${wordFor(name)}`];
    return [center[at] < 0 ? low : high];
  });
  return words.join(", ") || "typical";
}

/** `members` holds each axis's values for the cluster's rows. */
export function ruleOf(axes: readonly Axis[], members: readonly Float64Array[]): string {
  const ranges = axes.flatMap(({ name }, at) => {
    const known = members[at].filter(Number.isFinite);
    const [low, high] = quantiles(known, [0.1, 0.9]).map((value) => rounded(value, 2));
    return known.length > 0
      ? [`${wordFor(name)} ${low} to ${high}${Object.hasOwn(UNITS, name) ? UNITS[name] : ""}`]
      : [];
  });
  return ranges.length > 0 ? `Most members have ${new Intl.ListFormat("en-GB").format(ranges)}.` : "It has no members.";
}
