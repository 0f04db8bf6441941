import type { Mission, Star } from "../../lightcurve/types.ts";

export interface SimulatedStar extends Star {
  teffK: number;
  radiusSun: number;
  massSun: number;
}

/** A body that passes in front of a star: a planet or, where it shines, a stellar companion. */
export interface Eclipser {
  kind: "planet" | "binary" | "blend";
  periodDays: number;
  /** The time of a transit, in days from the start of the data. */
  firstTransitDays: number;
  radiusRatio: number;
  impact: number;
  /** Its speed across the star, over that of a circular orbit. Default 1. */
  speed?: number;
  /** Its light over its host's, which is lost when it passes behind. Default 0. */
  lightRatio?: number;
  /** When it passes behind, as a share of the period. Default 0.5. */
  secondaryPhase?: number;
  /** The share of its light that comes and goes with its phase, as a planet's day side does. Default 0. */
  phaseCurve?: number;
  /** The amplitude of the host's tidal distortion. Default 0. */
  ellipsoidal?: number;
  /** The system's share of all the light: under 1 for a blend. Default 1. */
  lightShare?: number;
  /** The star that it orbits, where that is not the target. */
  host?: SimulatedStar;
  /** Scales the eclipses until the transits have this SNR against the white noise. */
  snr?: number;
}

export interface Observing {
  mission: Mission;
  cadenceMinutes: number;
  /** Each file's start, in days from the start of the data. */
  fileStartDays: number[];
  fileDays: number;
  /** The gap in the middle of each file. */
  gapDays: number;
  /** White noise over one hour. */
  noisePpm: number;
}

export interface Activity {
  redNoise?: { ppm: number; hours: number };
  /** Spots that grow and fade. The amplitude is half of the range. */
  rotation?: { periodDays: number; amplitude: number };
  pulsations?: { periodDays: number; amplitude: number }[];
  /** Peaks follow a power law upward from `leastAmplitude`. */
  flares?: { perDay: number; leastAmplitude: number };
  /** The detector's faults: sudden drops that recover slowly, low points, noisy spells, and ramps after gaps. */
  glitches?: { perDay: number; amplitude: number };
}

export interface Scenario extends Activity {
  seed: number;
  star: SimulatedStar;
  observing: Observing;
  eclipsers: Eclipser[];
}

/** What was put into a curve. */
export interface InjectedSignal {
  kind: Eclipser["kind"];
  periodDays: number;
  epochBjd: number;
  durationHours: number;
  depthPpm: number;
  secondaryDepthPpm: number;
  radiusRatio: number;
  impact: number;
  /** Against the white noise alone. */
  snr: number;
  /** How many transits are at least half covered. */
  transits: number;
}
