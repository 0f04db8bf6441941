import { parseOptions } from "../base/options.ts";
import type { ScoreResult } from "../base/result.ts";
import { type Classification, classify, loadModel, type Model } from "../classifier/classify.ts";
import type { LightCurve } from "../lightcurve/types.ts";
import { runFluxTests } from "../vetting/flux-tests.ts";
import { type NamedOutcome, SIGNIFICANT_SNR } from "../vetting/test.ts";
import { type ScoreOptions, scoreOptionsSchema } from "./options.ts";
import { foldedSignalOf, type PreparedSignal, type PreparedStar, prepareStar } from "./prepare.ts";
import { describeStar } from "./result.ts";
import { Stopwatch } from "./stopwatch.ts";

export interface AnalysedSignal extends PreparedSignal {
  classification: Classification | null;
  tests: NamedOutcome[];
}

export interface AnalysedStar extends PreparedStar {
  signals: AnalysedSignal[];
  model: Model;
}

/** The result with the arrays behind it, for drawing. `signals` and `result.candidates` are in one order. */
export interface Analysis extends AnalysedStar {
  result: ScoreResult;
}

/** Takes options that are already valid. */
export async function analyse(
  lightCurve: LightCurve,
  options: ScoreOptions,
  stopwatch: Stopwatch = new Stopwatch(),
): Promise<Analysis> {
  const byMission = lightCurve.mission === "Kepler" || lightCurve.mission === "K2" ? "kepler" : "tess";
  const model = await loadModel(options.model ?? byMission, options.backend ?? "auto");
  stopwatch.lap("loadModel");
  const prepared = await prepareStar(lightCurve, options, stopwatch);
  const { star, detrended } = prepared;

  const folded = prepared.signals.map((signal) => foldedSignalOf(signal, star));
  const inputs = folded.filter((signal) => signal !== null);
  const classifications = inputs.length > 0 ? await classify(model, inputs, { explain: options.explain }) : [];
  stopwatch.lap("classify");

  const significant = prepared.signals.filter(({ snr }) => snr >= SIGNIFICANT_SNR);
  const signals = prepared.signals.map((signal, at): AnalysedSignal => {
    const others = significant.filter((other) => other !== signal);
    return {
      ...signal,
      classification: folded[at] && classifications[inputs.indexOf(folded[at])],
      tests: runFluxTests({ ...signal, lightCurve, star, oscillation: detrended.oscillation, others }),
    };
  });
  stopwatch.lap("tests");
  const analysed = { ...prepared, signals, model };
  const result = describeStar(analysed, options, stopwatch);
  if (options.known)
    await (await import("./known.ts")).compareWithKnown(result, options.known, prepared.periodogram !== null);
  return { ...analysed, result };
}

/**
 * Scores one star: finds its signals, or refines the given ones, then fits, classifies and tests each.
 *
 * @example
 * const result = await score(await readLightCurve("star.fits"), { period: 3.28879, epoch: 2458327.52, duration: 3.4 });
 * console.log(result.candidates[0].verdict);
 */
export async function score(lightCurve: LightCurve, options: ScoreOptions = {}): Promise<ScoreResult> {
  return (await analyse(lightCurve, parseOptions(scoreOptionsSchema, options))).result;
}
