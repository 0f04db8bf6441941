import type { Verdict } from "../base/result.ts";
import type { Classification } from "../classifier/classify.ts";
import type { NamedOutcome } from "./test.ts";

export interface Judgement {
  verdict: Verdict;
  reasons: string[];
}

/** The network rejects a signal only under this probability. Between here and even odds it only adds a doubt. */
const LEAST_PLANET_PROBABILITY = 0.1;

const BY_PRECEDENCE = ["false-positive", "false-alarm", "inconclusive"] as const;

/**
 * The one place where the tests and the network become a verdict:
 * 1. With no significant dip, or data too poor to test it on, the signal is inconclusive.
 * 2. A failed test decides, a false positive before a false alarm before an inconclusive one.
 * 3. The network rejects what it is sure of, unless the signal is unlike its training data.
 * 4. All else is a planet candidate, with any doubts stated.
 */
export function judge(tests: NamedOutcome[], classification: Classification | null): Judgement {
  const significance = tests[0];
  if (significance.status !== "pass") return { verdict: "inconclusive", reasons: [significance.message] };

  const undermining = tests.filter((test) => test.undermines).map((test) => test.message);
  if (undermining.length > 0) return { verdict: "inconclusive", reasons: [...undermining, significance.message] };

  const network = opinionOf(classification);
  const failed = BY_PRECEDENCE.flatMap((verdict) => tests.filter((test) => test.verdict === verdict));
  const doubts = tests.filter((test) => test.isDoubtful).map((test) => test.message);
  const ran = tests.filter((test) => test.status !== "not-run").length;
  const findings =
    failed.length > 0 ? failed.map((test) => test.message) : [`It passes all ${ran} tests that could be run.`];
  if (failed[0]?.verdict) return { verdict: failed[0].verdict, reasons: [...findings, ...doubts, ...network.reasons] };
  return { verdict: network.verdict, reasons: [...network.reasons, significance.message, ...findings, ...doubts] };
}

function opinionOf(classification: Classification | null): Judgement {
  if (!classification) {
    return {
      verdict: "planet-candidate",
      reasons: ["The network needs a period, so the tests alone judge a single transit."],
    };
  }
  const { probabilities, unfamiliar } = classification;
  const { planet, astrophysical, falseAlarm } = probabilities;
  const odds = `The network gives a planet a probability of ${planet.toFixed(2)}`;
  if (planet >= 0.5) return { verdict: "planet-candidate", reasons: [`${odds}.`, ...unfamiliar] };
  const [verdict, rival] =
    astrophysical > falseAlarm
      ? (["false-positive", `a binary or blend ${astrophysical.toFixed(2)}`] as const)
      : (["false-alarm", `noise or variability ${falseAlarm.toFixed(2)}`] as const);
  if (planet < LEAST_PLANET_PROBABILITY && unfamiliar.length === 0)
    return { verdict, reasons: [`${odds}, and ${rival}.`] };
  return {
    verdict: "planet-candidate",
    reasons: [`${odds}, and ${rival}: doubtful, but not ruled out.`, ...unfamiliar],
  };
}
