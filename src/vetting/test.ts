import type { TestResult, Verdict } from "../base/result.ts";
import { rounded } from "../base/text.ts";
import type { LightCurve, Star } from "../lightcurve/types.ts";
import { PPM } from "../signal/curve.ts";
import type { Oscillation } from "../signal/detrend.ts";
import type { Measurement } from "../signal/measure.ts";

/** What the flux tests know of one signal. */
export interface Evidence extends Measurement {
  lightCurve: LightCurve;
  star: Star;
  oscillation: Oscillation | null;
  /** The star's other signals. */
  others: Measurement[];
  /** Null for a signal that the search found. */
  given: object | null;
  /** For a single transit: the shortest period that would have shown no second one. */
  shortestPeriodDays: number | null;
}

export interface Outcome extends Omit<TestResult, "name"> {
  /** What a failure makes of the signal. */
  verdict?: Exclude<Verdict, "planet-candidate">;
  /** The data are too poor for any other test's failure to be trusted. */
  undermines?: boolean;
  /** A pass that the reader should still know about. */
  isDoubtful?: boolean;
}

export interface VettingTest<Input = Evidence> {
  name: string;
  run(evidence: Input): Outcome;
}

export type NamedOutcome = Outcome & { name: string };

/** The SNR from which a dip counts as real. */
export const SIGNIFICANT_SNR = 7.1;

export const NEEDS_PERIOD = "A single transit has no period to test.";

export function pass(value: number, threshold: number, message: string): Outcome {
  return { status: "pass", value, threshold, message };
}

export function doubt(value: number, threshold: number, message: string): Outcome {
  return { ...pass(value, threshold, message), isDoubtful: true };
}

export function fail(verdict: Outcome["verdict"], value: number, threshold: number, message: string): Outcome {
  return { status: "fail", value, threshold, message, verdict };
}

export function undermine(value: number, threshold: number, message: string): Outcome {
  return { ...fail("inconclusive", value, threshold, message), undermines: true };
}

export function notRun(message: string): Outcome {
  return { status: "not-run", value: null, threshold: null, message };
}

/** A test whose value could not be computed has not passed. */
export function runTest<Input>({ name, run }: VettingTest<Input>, evidence: Input): NamedOutcome {
  const outcome = run(evidence);
  const isComputed = outcome.status === "not-run" || Number.isFinite(outcome.value);
  return { name, ...(isComputed ? outcome : notRun("The data are too few to compute it.")) };
}

export function resultOf({ name, status, value, threshold, message }: NamedOutcome): TestResult {
  return { name, status, value, threshold, message };
}

export const inPpm = (depth: number): string => `${rounded(depth / PPM)} ppm`;
export const inSigmas = (value: number): string => `${rounded(value, 2)}σ`;
export const inPercent = (share: number): string => `${rounded(100 * share, 2)}%`;
