import { rounded } from "../../base/text.ts";
import { type Combined, combine, type Estimates, excessScatter } from "../../signal/estimates.ts";
import { doubt, type Evidence, fail, inPpm, inSigmas, NEEDS_PERIOD, notRun, pass, type VettingTest } from "../test.ts";

const THRESHOLD = 4;
const DOUBTFUL_SIGMAS = 3;
/** Spots, and dilution that differs by sector, change a planet's depth by about this share. */
const DEPTH_FLOOR = 0.015;

export const NEEDS_BOTH = "It needs a well-covered odd transit and an even one.";

/** Odd against even transits. The error includes the scatter from transit to transit. */
export function compareParities(
  { events, redNoise }: Evidence,
  estimates: Estimates,
): { odd: Combined; even: Combined; error: number } | null {
  const [even, odd] = [0, 1].map((parity) =>
    combine(estimates, redNoise, (at) => Math.abs(events.orbit[at] % 2) === parity && events.coverage[at] >= 0.5),
  );
  if (odd.count === 0 || even.count === 0) return null;
  return { odd, even, error: Math.hypot(odd.error, even.error) * excessScatter(odd, even) };
}

export const oddEven: VettingTest = {
  name: "odd-even",
  run(evidence) {
    const { periodDays, depth } = evidence.fit;
    if (periodDays === null) return notRun(NEEDS_PERIOD);
    const parities = compareParities(evidence, evidence.events.depth);
    if (!parities) return notRun(NEEDS_BOTH);
    const { odd, even, error } = parities;
    // With one transit of each kind there is no scatter to go by.
    const floor = DEPTH_FLOOR * depth * (odd.count + even.count < 4 ? 3 : 1);
    const sigmas = Math.abs(odd.value - even.value) / Math.hypot(error, floor);
    const depths = `${inPpm(odd.value)} and ${inPpm(even.value)}, ${inSigmas(sigmas)} apart`;
    if (sigmas <= DOUBTFUL_SIGMAS) return pass(sigmas, THRESHOLD, `Odd and even transits are equally deep: ${depths}.`);
    if (sigmas <= THRESHOLD) return doubt(sigmas, THRESHOLD, `Odd and even transits may differ in depth: ${depths}.`);
    const doubled = `${rounded(2 * periodDays, 6)} d`;
    const [shallower, deeper] = odd.value < even.value ? [odd, even] : [even, odd];
    if (shallower.value < 2.5 * shallower.error && shallower.value < 0.15 * deeper.value) {
      return doubt(
        sigmas,
        THRESHOLD,
        `Only every other transit is there (${depths}): the period is likely ${doubled}.`,
      );
    }
    if (deeper.count === 1 && shallower.count > 1) {
      const causes = `Another planet's transit may lie across it, or this is a binary with a period of ${doubled}`;
      return doubt(sigmas, THRESHOLD, `One transit is deeper than the rest: ${depths}. ${causes}.`);
    }
    const binary = `This is an eclipsing binary found at half its period of ${doubled}`;
    return fail("false-positive", sigmas, THRESHOLD, `Odd and even transits differ in depth: ${depths}. ${binary}.`);
  },
};
