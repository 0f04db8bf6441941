import { rounded } from "../../base/text.ts";
import { standardDeviation } from "../../stats/descriptive.ts";
import { describeFeature } from "../model/features.ts";
import { type Measurements, selectRows } from "../tables/quantities.ts";

/** Only what is measured may change. Every feature that follows from it is then worked out again. */
const CHANGEABLE = [
  "periodDays",
  "durationHours",
  "depthPpm",
  "snr",
  "impact",
  "radiusSun",
  "secondaryEvent",
  "catalogOffset",
] as const;

/** In standard deviations of the table. */
const STEPS = Array.from({ length: 50 }, (_, at) => 0.01 * 400 ** (at / 49));

type Changeable = (typeof CHANGEABLE)[number];
type Direction = [quantity: Changeable, share: number][];

export interface Counterfactual {
  verdict: string;
  changes: { quantity: Changeable; from: number; to: number }[];
  /** In standard deviations of the table's logarithms (of the impact parameter itself). */
  distance: number;
  words: string;
}

const scaled = (quantity: Changeable, value: number): number => (quantity === "impact" ? value : Math.log(value));

/** Each quantity alone, and each pair in equal parts, both ways. */
function directionsAmong(quantities: readonly Changeable[]): Direction[] {
  const singles = quantities.flatMap((quantity) => [-1, 1].map((sign): Direction[number] => [quantity, sign]));
  const pairs = singles.flatMap((first, at) =>
    singles
      .slice(at + 1)
      .flatMap((second): Direction[] =>
        first[0] === second[0] ? [] : [[first, second].map(([quantity, sign]) => [quantity, sign * Math.SQRT1_2])],
      ),
  );
  return [...singles.map((single) => [single]), ...pairs];
}

/** The nearest change of one or two measurements, on a grid, that alters a row's verdict; null where none does. */
export function smallestFlip(
  signals: Measurements,
  row: number,
  verdictsOf: (signals: Measurements) => string[],
): Counterfactual | null {
  const spreads = new Map<Changeable, number>();
  for (const quantity of CHANGEABLE) {
    const values = signals[quantity]?.map((value) => scaled(quantity, value));
    // A table too small to show a spread is given a factor of e.
    if (values && Number.isFinite(values[row]))
      spreads.set(quantity, standardDeviation(values.filter(Number.isFinite)) || 1);
  }
  const directions = directionsAmong([...spreads.keys()]);
  const [verdict] = verdictsOf(selectRows(signals, [row]));

  for (const distance of STEPS) {
    const trials = selectRows(
      signals,
      directions.map(() => row),
    );
    const changeSets = directions.map((direction, trial) =>
      direction.map(([quantity, share]) => {
        const column = trials[quantity] as Float64Array;
        const [from, shift] = [column[trial], share * distance * (spreads.get(quantity) as number)];
        column[trial] = quantity === "impact" ? Math.max(0, from + shift) : from * Math.exp(shift);
        const radiusPower = quantity === "depthPpm" ? 0.5 : Number(quantity === "radiusSun");
        if (trials.radiusEarth) trials.radiusEarth[trial] *= Math.exp(radiusPower * shift);
        return { quantity, from, to: column[trial] };
      }),
    );
    const verdicts = verdictsOf(trials);
    const isPossible = (trial: number): boolean =>
      trials.depthPpm[trial] < 1e6 && trials.durationHours[trial] < 24 * trials.periodDays[trial];
    const flipped = verdicts.findIndex((other, trial) => other !== verdict && isPossible(trial));
    if (flipped < 0) continue;
    const changes = changeSets[flipped];
    const phrases = changes.map(({ quantity, from, to }) => `${describeFeature(quantity, to)} (not ${rounded(from)})`);
    return {
      verdict: verdicts[flipped],
      changes,
      distance,
      words: `It would be ${verdicts[flipped]} with ${phrases.join(" and ")}.`,
    };
  }
  return null;
}
