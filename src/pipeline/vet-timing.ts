import { classify } from "../classifier/classify.ts";
import { type Ephemeris, type FlatCurve, withoutWindows } from "../signal/curve.ts";
import { Detrender, maskOf } from "../signal/detrend.ts";
import { type Detection, detect, measure } from "../signal/measure.ts";
import { SIGNIFICANT_VARIATIONS, type TimingVariations, timingVariationsOf } from "../signal/timing-variations.ts";
import { fitTransit, transitWithDepth } from "../signal/transit.ts";
import { measureTransitTimes, STRONG_SNR, straightened, timeOf } from "../signal/transit-times.ts";
import { median } from "../stats/descriptive.ts";
import { runFluxTests } from "../vetting/flux-tests.ts";
import { SIGNIFICANT_SNR } from "../vetting/test.ts";
import type { AnalysedSignal, AnalysedStar } from "./analyse.ts";
import type { ScoreOptions } from "./options.ts";
import { foldedSignalOf } from "./prepare.ts";
import { excludedTimes } from "./request.ts";

export interface TimedSignal extends AnalysedSignal {
  timing: TimingVariations | null;
  /** Whether `curve` runs on the clock by which every transit is on time, and all was judged again on it. */
  isFolded: boolean;
}

/** When each transit really fell, where that is known well enough to use; else null. */
export function measuredTransits({ timing, isFolded }: Pick<TimedSignal, "timing" | "isFolded">): Ephemeris[] | null {
  if (!timing || !isFolded) return null;
  const { ephemeris, times } = timing;
  return times.map((time) => ({
    periodDays: null,
    epoch: timeOf(ephemeris, time),
    durationDays: ephemeris.durationDays,
  }));
}

/** Times a signal's transits. Where they vary, a plain fold smears them into a binary's V, so it is folded again. */
export async function timeSignal(
  signal: AnalysedSignal,
  analysed: AnalysedStar,
  options: ScoreOptions,
): Promise<TimedSignal> {
  const { fit, snr, tests } = signal;
  if (fit.periodDays === null || snr < SIGNIFICANT_SNR) return { ...signal, timing: null, isFolded: false };
  const shape = { ...fit, periodDays: fit.periodDays };
  const first = timingVariationsOf(shape, measureTransitTimes(signal, shape));
  // An eccentric binary's eclipses come early and late in turn, and folding on them would hide that.
  const alternates = tests.some(({ name, status }) => name === "odd-even-timing" && status === "fail");
  // Weak transits, each moved to its own best place, would line up their noise as well.
  const isWorthFolding =
    first && first.significance >= SIGNIFICANT_VARIATIONS && median(first.times.map((time) => time.snr)) >= STRONG_SNR;
  if (!isWorthFolding || alternates) return { ...signal, timing: first, isFolded: false };

  const others = analysed.signals.filter((other) => other !== signal && other.snr >= SIGNIFICANT_SNR);
  const curve = detrendedRound(first, signal, analysed, others, options);
  const refit = ({ ephemeris, times }: TimingVariations) => {
    const straight = { ...curve, time: straightened(curve.time, ephemeris, times) };
    // The smeared fit is a poor start, so the transit starts afresh from a planet's shape, at several lengths.
    const fits = [1, 0.7, 0.45].map((share) => {
      const shorter = { ...ephemeris, durationDays: share * ephemeris.durationDays };
      const start = transitWithDepth(shorter, Math.min(0.9, ephemeris.depth / share), ephemeris.limb);
      return detect(straight, fitTransit(straight, start));
    });
    const best = fits.reduce((a, b) => (depthSnrOf(b) > depthSnrOf(a) ? b : a)).fit;
    const sharper = { ...best, periodDays: ephemeris.periodDays, epoch: ephemeris.epoch };
    return { straight, sharper };
  };
  const { sharper: template } = refit(first);
  const timing = timingVariationsOf(template, measureTransitTimes({ ...signal, curve }, template)) ?? first;
  const { straight, sharper } = refit(timing);
  const folded = { ...signal, ...measure(detect(straight, sharper)) };
  const input = foldedSignalOf(folded, analysed.star);
  // A fold that is no better than the plain one has timed something else.
  if (!input || folded.snr < 0.9 * snr) return { ...signal, timing: first, isFolded: false };

  const { lightCurve, star, detrended, model } = analysed;
  const [classification] = await classify(model, [input], { explain: true });
  const retested = runFluxTests({ ...folded, lightCurve, star, oscillation: detrended.oscillation, others });
  return { ...folded, classification, tests: retested, timing, isFolded: true };
}

/** Against white noise, which is the same for every fit of one curve. */
const depthSnrOf = ({ snr, redNoise }: Detection): number => snr * redNoise;

/** The trend fitted again, with the transits hidden where they really are. */
function detrendedRound(
  timing: TimingVariations,
  signal: AnalysedSignal,
  { lightCurve }: AnalysedStar,
  others: AnalysedSignal[],
  { detrendDays, mask }: ScoreOptions,
): FlatCurve {
  const hidden = [signal.fit, ...others.map(({ fit }) => fit), ...(measuredTransits({ timing, isFolded: true }) ?? [])];
  const excluded = excludedTimes(lightCurve, mask);
  const { curve } = new Detrender(lightCurve, { spacingDays: detrendDays, excluded }).detrend(hidden);
  return withoutWindows(
    curve,
    others.map(({ fit }) => maskOf(fit)),
  );
}
