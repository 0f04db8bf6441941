import { dwarfOf, keplerObserving, tessObserving } from "../../src/signal/simulate/population.ts";
import { simulate } from "../../src/signal/simulate/simulate.ts";

export const SUN = { ...dwarfOf(1), magnitude: 11, raDeg: 290, decDeg: 40 };
export const TESS = tessObserving(10, 100);
export const KEPLER_YEAR = keplerObserving(29.4, 80, [1, 2, 3, 4]);

/** A simulated curve, with the options that give its first signal's ephemeris. */
export function starWith(eclipsers, scenario = {}) {
  const { curve, truth } = simulate({ seed: 3, star: SUN, observing: TESS, eclipsers, ...scenario });
  const [first] = truth;
  return {
    curve,
    truth,
    given: first && { period: first.periodDays, epoch: first.epochBjd, duration: first.durationHours },
  };
}

export const textFile = (text, name = "table.csv") => ({ name, bytes: Buffer.from(text) });
export const testNamed = ({ tests }, name) => tests.find((test) => test.name === name);

/** A TIC extract of SUN, as star 1, and of stars given as [arcseconds north, magnitudes fainter], from star 2. */
export function ticTable(...neighbours) {
  const rows = [[0, 0], ...neighbours].map(
    ([north, fainter], at) => `${at + 1},290,${40 + north / 3600},${11 + fainter}`,
  );
  return textFile(["ID,ra,dec,Tmag", ...rows].join("\n"));
}

export const CONTRAST = textFile("0.05 2\n0.1 4.5\n0.5 7\n1 8.5\n4 9\n", "speckle.dat");
