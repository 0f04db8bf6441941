// Planets and binaries drawn forward, orbit by orbit, at the rates that docs/vetting.md states. None of the FPP's
// code is used, so its Jacobians, its shortcuts for eccentricity and its sampling are all on trial.
import type { Random } from "../../src/base/random.ts";
import { brightnessAt, densityOf, durationFor, scaledAxisFor } from "../../src/signal/orbit.ts";
import { binaryOf, dwarfOf, planetOf } from "../../src/signal/simulate/population.ts";
import { depthOf, limbDarkeningOf } from "../../src/signal/transit.ts";

export const PERIODS_DAYS = [1, 30];
/** A crowded part of Kepler's field, 8° from the plane. */
const PLACE = { raDeg: 297.5, decDeg: 42, magnitude: 14 };
const STARS_PER_SQUARE_DEGREE_AT_15 = 1700;
const APERTURE_SQUARE_DEGREES = (Math.PI * (1.8 * 3.98) ** 2) / 3600 ** 2;
const FAINTEST = 12;

const beyond = (periodDays, days, power) => 1 / (1 + (days / periodDays) ** power);
const lightOf = ({ radiusSun, teffK }) => radiusSun ** 2 * brightnessAt(teffK);

function binaryRate(periodDays, { massSun }) {
  const perDecade =
    (0.44 * Math.exp(-(((Math.log10(periodDays) - 5.03) / 2.28) ** 2) / 2)) / (2.28 * Math.sqrt(2 * Math.PI));
  return (perDecade / Math.LN10) * Math.min(1.5, Math.max(0.5, 0.4 + 0.6 * massSun)) * beyond(periodDays, 0.5, 2);
}

/** The orbit's speed across the star, and its distances at the two eclipses, against a circle's. */
function drawOrbit(random: Random, eccentricShare: number, highest: number) {
  const e = random.uniform() < eccentricShare ? random.uniform(0, highest) : 0;
  const turn = random.uniform(0, 2 * Math.PI);
  const [along, across] = [e * Math.sin(turn), e * Math.cos(turn)];
  const [near, far] = [(1 - e * e) / (1 + along), (1 - e * e) / (1 - along)];
  return { speed: (1 + along) / Math.sqrt(1 - e * e), near, far, secondaryPhase: 0.5 + (2 / Math.PI) * across };
}

/** One system with its rate per star, before it has to be edge-on. */
function drawSystem(random: Random, star, periodDays: number) {
  const eccentric = (days) => 0.02 + 0.88 * beyond(days, 9, 4);
  const kind = random.pick(["planet", "eclipsing", "hierarchical", "background"]);
  if (kind === "planet") {
    const [rate, logRadius, width] = random.pick([
      [0.14 * beyond(periodDays, 6, 1.9), 0.18, 0.4],
      [0.16 * beyond(periodDays, 11, 2.3), 0.88, 0.25],
      [0.02 * beyond(periodDays, 12, 1.7), 1.6, 0.35],
      [0.005 * beyond(periodDays, 2.5, 2.5) * (1 + Math.sqrt(periodDays / 60)), 2.5, 0.23],
    ]);
    const eclipser = planetOf(star, periodDays, Math.exp(random.normal(logRadius, width)), 0);
    return {
      kind,
      rate: 4 * rate,
      host: star,
      eclipser,
      orbit: drawOrbit(random, 0.5 * eccentric(1.5 * periodDays), 0.5),
    };
  }

  let [host, count, light] = [star, 1, Number.POSITIVE_INFINITY];
  if (kind === "hierarchical") [host, count] = [dwarfOf(random.uniform(0, 1) * star.massSun), 0.3 * 0.9];
  if (kind === "background") {
    const magnitude = PLACE.magnitude + random.uniform(0, FAINTEST);
    const perMagnitude =
      STARS_PER_SQUARE_DEGREE_AT_15 * 10 ** ((magnitude < 15 ? 0.33 : 0.2) * (Math.min(magnitude, 23) - 15));
    host = dwarfOf(0.8 * Math.exp(random.normal(0, 0.35)));
    [count, light] = [FAINTEST * perMagnitude * APERTURE_SQUARE_DEGREES, 10 ** (-0.4 * (magnitude - PLACE.magnitude))];
  }
  const massRatio = random.uniform() < 0.1 ? random.uniform(0.93, 1) : random.uniform(0, 1);
  if (massRatio * host.massSun < 0.1) return null;
  const pair = binaryOf(host, periodDays, massRatio, 0);
  if (kind === "hierarchical") light = (lightOf(host) * (1 + pair.lightRatio)) / lightOf(star);
  const eclipser = { ...pair, host, ellipsoidal: 0, lightShare: 1 / (1 + 1 / light) };
  return {
    kind,
    rate: count * binaryRate(periodDays, host),
    host,
    eclipser,
    orbit: drawOrbit(random, eccentric(periodDays), 0.7),
  };
}

/** A star, as a catalogue has it, with the one eclipsing system that makes a dip of at least `leastDepthFor`. */
export function drawEclipsingSystem(
  random: Random,
  leastDepthFor: (periodDays: number, durationDays: number) => number,
) {
  for (;;) {
    const star = dwarfOf(random.uniform(0.7, 1.3));
    // Binaries are drawn out to twice the period, where their eclipses look like one signal within the range.
    const periodDays = random.logUniform(PERIODS_DAYS[0], 2 * PERIODS_DAYS[1]);
    const system = drawSystem(random, star, periodDays);
    if (!system) continue;
    const { kind, rate, host, eclipser, orbit } = system;
    const { radiusRatio, lightRatio, lightShare = 1, speed = 1 } = eclipser;
    const axis = scaledAxisFor(periodDays, densityOf(host)) * speed;
    if (random.uniform(0, 0.08) > (rate * (1 + radiusRatio)) / (axis * orbit.near)) continue;

    const impact = random.uniform(0, 1 + radiusRatio);
    const hidesSecondary = (impact * orbit.far) / orbit.near > 1 + radiusRatio;
    const depth = (lightShare * depthOf(radiusRatio, impact, limbDarkeningOf(host.teffK, "Kepler"))) / (1 + lightRatio);
    const isEven =
      kind !== "planet" && lightRatio > 0.6 * radiusRatio ** 2 && Math.abs(orbit.secondaryPhase - 0.5) < 0.002;
    const seenPeriodDays = isEven ? periodDays / 2 : periodDays;
    const durationDays = durationFor(periodDays, axis, radiusRatio, impact) / orbit.speed;
    const isInRange = seenPeriodDays >= PERIODS_DAYS[0] && seenPeriodDays <= PERIODS_DAYS[1];
    if (!isInRange || depth > 0.05 || depth < leastDepthFor(seenPeriodDays, durationDays)) continue;
    const radiusSun = star.radiusSun * Math.exp(random.normal(0, 0.05));
    return {
      kind,
      star: { ...star, ...PLACE },
      catalogued: { radius: radiusSun, radiusError: 0.05 * radiusSun, mass: star.massSun },
      seenPeriodDays,
      eclipser: {
        ...eclipser,
        host,
        impact,
        speed: speed * orbit.speed,
        secondaryPhase: orbit.secondaryPhase,
        ...(hidesSecondary && { lightRatio: 0, lightShare: lightShare / (1 + lightRatio) }),
      },
    };
  }
}
