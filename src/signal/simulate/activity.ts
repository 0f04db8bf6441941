import type { Random } from "../../base/random.ts";
import { cadenceOf } from "../../lightcurve/time-system.ts";
import { firstAtOrAfter } from "../../stats/descriptive.ts";
import { HOURS_PER_DAY, PPM } from "../curve.ts";
import type { Activity } from "./scenario.ts";

type Model<Key extends keyof Activity> = (
  time: Float64Array,
  settings: NonNullable<Activity[Key]>,
  random: Random,
  change: Float64Array,
) => void;

/** An Ornstein-Uhlenbeck process, whose spectrum is that of granulation. */
const addRedNoise: Model<"redNoise"> = (time, { ppm, hours }, random, change) => {
  let level = random.normal();
  for (let point = 0; point < time.length; point++) {
    const memory = point === 0 ? 1 : Math.exp(((time[point - 1] - time[point]) * HOURS_PER_DAY) / hours);
    level = memory * level + Math.sqrt(1 - memory ** 2) * random.normal();
    change[point] += level * ppm * PPM;
  }
};

/** Spots at random places on a tilted star, each waxing and waning, and drifting a little with its latitude. */
const addRotation: Model<"rotation"> = (time, { periodDays, amplitude }, random, change) => {
  const tilt = Math.acos(random.uniform(0, 0.85));
  const exposureDays = Math.min(cadenceOf(time), 0.021);
  const samples = Math.max(1, Math.min(7, Math.round((100 * exposureDays) / periodDays)));
  const withinExposure = Array.from({ length: samples }, (_, at) => ((at + 0.5) / samples - 0.5) * exposureDays);
  const dimming = new Float64Array(time.length);
  for (let spots = 2 + random.integer(4); spots > 0; spots--) {
    const latitude = Math.asin(random.uniform(-0.2, 0.9));
    const turnsPerDay = 1 / periodDays - Math.min(0.005, 0.1 / periodDays) * Math.sin(latitude) ** 2;
    const [longitude, age, size] = [random.uniform(), random.uniform(), random.uniform(0.3, 1)];
    const lifeDays = Math.max(40, 6 * periodDays) * random.uniform(1, 4);
    const steady = Math.cos(tilt) * Math.sin(latitude);
    const turning = Math.sin(tilt) * Math.cos(latitude);
    for (let point = 0; point < time.length; point++) {
      const days = time[point] - time[0];
      const strength = size * (1 + 0.5 * Math.sin(2 * Math.PI * (days / lifeDays + age)));
      for (const offsetDays of withinExposure) {
        const facing = steady + turning * Math.cos(2 * Math.PI * ((days + offsetDays) * turnsPerDay + longitude));
        if (facing > 0) dimming[point] += strength * facing * (0.4 + 0.6 * facing);
      }
    }
  }
  const least = dimming.reduce((a, b) => Math.min(a, b));
  const range = dimming.reduce((a, b) => Math.max(a, b)) - least || 1;
  for (let point = 0; point < time.length; point++)
    change[point] += amplitude * (1 - (2 * (dimming[point] - least)) / range);
};

const addPulsations: Model<"pulsations"> = (time, modes, random, change) => {
  for (const { periodDays, amplitude } of modes) {
    const phase = random.uniform();
    for (let point = 0; point < time.length; point++) {
      change[point] += amplitude * Math.sin(2 * Math.PI * ((time[point] - time[0]) / periodDays + phase));
    }
  }
};

/** Calls `begin` at the points where a Poisson process fires. */
function atRandomPoints(time: Float64Array, perDay: number, random: Random, begin: (point: number) => void): void {
  for (let point = 1; point < time.length; point++) {
    if (random.uniform() < perDay * Math.min(time[point] - time[point - 1], 0.03)) begin(point);
  }
}

function addDecay(time: Float64Array, start: number, height: number, decayDays: number, change: Float64Array): void {
  for (let point = start; point < time.length && time[point] - time[start] < 12 * decayDays; point++) {
    change[point] += height * Math.exp((time[start] - time[point]) / decayDays);
  }
}

/** A quick and a slow decay, in the shares that Davenport et al. (2014) found. */
const addFlares: Model<"flares"> = (time, { perDay, leastAmplitude }, random, change) => {
  atRandomPoints(time, perDay, random, (start) => {
    const strength = Math.min(100, 1 / (1 - random.uniform()));
    const halfLifeDays = (random.uniform(2, 8) * Math.cbrt(strength)) / 1440;
    addDecay(time, start, 0.69 * leastAmplitude * strength, halfLifeDays / 1.6, change);
    addDecay(time, start, 0.3 * leastAmplitude * strength, halfLifeDays / 0.28, change);
  });
};

const addGlitches: Model<"glitches"> = (time, { perDay, amplitude }, random, change) => {
  atRandomPoints(time, perDay, random, (start) =>
    addDecay(time, start, -amplitude * random.uniform(0.5, 2), random.logUniform(0.03, 0.5), change),
  );
  atRandomPoints(time, perDay, random, (point) => {
    change[point] -= amplitude * random.uniform(1, 6);
  });
  atRandomPoints(time, perDay / 4, random, (start) => {
    const end = firstAtOrAfter(time, time[start] + random.uniform(3, 15));
    addRedNoise(
      time.subarray(start, end),
      { ppm: (0.4 * amplitude) / PPM, hours: 6 },
      random,
      change.subarray(start, end),
    );
  });
  for (let point = 0; point < time.length; point++) {
    if (point > 0 && time[point] - time[point - 1] < 0.5) continue;
    addDecay(time, point, amplitude * random.normal(), random.logUniform(0.1, 0.7), change);
  }
};

/** The factor by which the star and the instrument change the flux at each time. */
export function activityFactor(time: Float64Array, activity: Activity, random: Random): Float64Array {
  const factor = new Float64Array(time.length).fill(1);
  if (activity.redNoise) addRedNoise(time, activity.redNoise, random, factor);
  if (activity.rotation) addRotation(time, activity.rotation, random, factor);
  if (activity.pulsations) addPulsations(time, activity.pulsations, random, factor);
  if (activity.flares) addFlares(time, activity.flares, random, factor);
  if (activity.glitches) addGlitches(time, activity.glitches, random, factor);
  return factor;
}
