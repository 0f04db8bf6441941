export { type ErrorKind, ExovetError } from "./base/errors.ts";
export type { Candidate, ScoreResult, TestResult, Verdict } from "./base/result.ts";
export { lightCurveFromArrays } from "./lightcurve/arrays.ts";
export { parseLightCurve, readLightCurve } from "./lightcurve/read.ts";
export type { ReadOptions } from "./lightcurve/read-options.ts";
export type { LightCurve, ListedSignal, Mission, Star } from "./lightcurve/types.ts";
export { score } from "./pipeline/analyse.ts";
export type { ScoreOptions } from "./pipeline/options.ts";
