import { rounded } from "../base/text.ts";
import { clamp, sum } from "../stats/descriptive.ts";
import { orNull } from "./arrays.ts";
import { GRAZING_IMPACT, impliedBy, LARGEST_PLANET_EARTHS } from "./physics.ts";
import type { Signal } from "./tables/quantities.ts";

const WEIGHTS = { significance: 0.4, brightness: 0.4, clarity: 0.2 };

export interface Merits {
  priority: number;
  significance: number | null;
  plausibility: number;
  brightness: number | null;
  radiusEarth: number | null;
  /** What lowered the plausibility. */
  doubts: string[];
}

/** 0 at `from` and 1 at `to`. */
const ramp = (value: number, from: number, to: number): number => clamp((value - from) / (to - from), 0, 1);

/** Each doubt scales the priority down and none to zero, since a star's radius can be wrong. An unknown star raises none. */
function doubtsOf(signal: Signal, radius: number, anomaly: number, verdict: string): [factor: number, words: string][] {
  const doubts: [number, string][] = [
    [
      1 - 0.8 * ramp(radius, LARGEST_PLANET_EARTHS, 2 * LARGEST_PLANET_EARTHS),
      `at ${rounded(radius)} Earth radii it is too large for a planet`,
    ],
    [1 - 0.5 * ramp(anomaly, 2, 4), `it lasts ${rounded(anomaly, 2)} times as long as its star allows`],
    [1 - 0.3 * ramp(anomaly, 0.3, 0.1), `it lasts only ${rounded(anomaly, 2)} of the expected time`],
    [
      1 - 0.2 * ramp(signal.impact, GRAZING_IMPACT.hard, 1.1),
      `it may graze (impact parameter ${rounded(signal.impact, 2)})`,
    ],
    [verdict.startsWith("false-") ? 0.1 : 1, `its light curve was judged a ${verdict.replace("-", " ")}`],
  ];
  return doubts.filter(([factor]) => factor < 0.97);
}

/** The chance of a planet leads. How easy the signal is to observe can at most halve it. */
export function meritsOf(signal: Signal, probability: number, ambiguity: number, verdict: string): Merits {
  const { depthRadiusEarth, durationAnomaly } = impliedBy(signal);
  const radius = signal.radiusEarth || depthRadiusEarth;
  const doubts = doubtsOf(signal, radius, durationAnomaly, verdict);
  const plausibility = doubts.reduce((product, [factor]) => product * factor, 1);
  const significance = orNull(ramp(Math.log(signal.snr), Math.log(7), Math.log(50)));
  const brightness = orNull(ramp(signal.magnitude, 16, 8));
  const ease = sum([
    WEIGHTS.significance * (significance ?? 0.5),
    WEIGHTS.brightness * (brightness ?? 0.5),
    WEIGHTS.clarity * (1 - ambiguity),
  ]);
  return {
    priority: (probability * plausibility * (1 + ease)) / 2,
    ...{ significance, plausibility, brightness },
    radiusEarth: orNull(radius),
    doubts: doubts.map(([, words]) => words),
  };
}
