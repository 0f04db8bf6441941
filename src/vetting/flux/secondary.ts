import { rounded } from "../../base/text.ts";
import { brightnessAt, densityOf, scaledAxisFor, scaledAxisOf } from "../../signal/orbit.ts";
import { FEATURE_SIGMAS } from "../../signal/phase-scan.ts";
import { doubt, type Evidence, fail, inPpm, inSigmas, NEEDS_PERIOD, notRun, pass, type VettingTest } from "../test.ts";

const HIGHEST_ALBEDO = 0.8;
/** Stands in for an unknown star, so that not knowing it never fails the test. */
const HOT_STAR_K = 9000;
/** The hottest known planets' occultations reach about a tenth of their transits. */
const LARGEST_SHARE_OF_TRANSIT = 0.12;

/** The deepest occultation that a planet could make: bright clouds, and a day side that keeps all its heat. */
function deepestOccultation({ fit, star }: Evidence, periodDays: number): number {
  const density = densityOf(star);
  const axis = Math.min(scaledAxisOf(fit, periodDays), density ? scaledAxisFor(periodDays, density) : Infinity);
  const teffK = star.teffK ?? HOT_STAR_K;
  const glow = brightnessAt((1.05 * teffK * (2 / 3) ** 0.25) / Math.sqrt(axis)) / brightnessAt(teffK);
  return fit.depth * Math.min(LARGEST_SHARE_OF_TRANSIT, 1.3 * (glow + HIGHEST_ALBEDO / axis ** 2));
}

/** A planet's own phase curve is too small to count. */
function isVariationInStep({ oscillation, fit }: Evidence, periodDays: number): boolean {
  if (!oscillation || oscillation.amplitude < LARGEST_SHARE_OF_TRANSIT * fit.depth) return false;
  return [1, 2].some((cycles) => Math.abs((cycles * oscillation.periodDays) / periodDays - 1) < 0.005);
}

export const secondary: VettingTest = {
  name: "secondary",
  run(evidence) {
    const { folded, fit, snr } = evidence;
    if (!folded) return notRun(NEEDS_PERIOD);
    const { scan, fold } = folded;
    if (!scan.strongestDip) return notRun("No data fall at the other phases.");
    if (!scan.secondary) {
      const { depth, error } = scan.strongestDip;
      if (isVariationInStep(evidence, fold.periodDays)) {
        const varies = "The star varies in step with the orbit, as a close binary does";
        return doubt(depth / error, FEATURE_SIGMAS, `${varies}, and taking that out may hide a secondary eclipse.`);
      }
      const strongest = `The strongest dip at another phase is ${inPpm(depth)} (${inSigmas(depth / error)})`;
      return depth < FEATURE_SIGMAS * error
        ? pass(depth / error, FEATURE_SIGMAS, `There is no secondary eclipse. ${strongest}.`)
        : pass(depth / error, FEATURE_SIGMAS, `${strongest}, but it does not come back orbit after orbit.`);
    }

    const { depth, error, offsetDays } = scan.secondary;
    const sigmas = depth / error;
    const found = `${inPpm(depth)} at phase ${(offsetDays / fold.periodDays).toFixed(3)} (${inSigmas(sigmas)})`;
    if (depth - 2 * error < deepestOccultation(evidence, fold.periodDays)) {
      return pass(sigmas, FEATURE_SIGMAS, `A dip of ${found} is no deeper than a hot planet's own occultation.`);
    }
    const isAsDeep = Math.abs(depth - fit.depth) < 3 * Math.hypot(error, fit.depth / snr, 0.02 * fit.depth);
    for (const divisor of [2, 3]) {
      const stepDays = fold.periodDays / divisor;
      if (!isAsDeep || Math.abs(offsetDays - stepDays * Math.round(offsetDays / stepDays)) > fit.durationDays / 4)
        continue;
      return doubt(sigmas, FEATURE_SIGMAS, `An equal dip of ${found} suggests a period of ${rounded(stepDays, 6)} d.`);
    }
    // A star that dips at many phases is varying, which the uniqueness test weighs. A close binary's tides make rises too.
    const isOpposite = Math.abs(offsetDays - fold.periodDays / 2) < fit.durationDays / 4;
    if (Math.max(scan.tertiary?.depth ?? 0, isOpposite ? 0 : (scan.rise?.depth ?? 0)) > 0.7 * depth) {
      return doubt(sigmas, FEATURE_SIGMAS, `A dip of ${found} is one of several wiggles, so not clearly an eclipse.`);
    }
    return fail("false-positive", sigmas, FEATURE_SIGMAS, `A secondary eclipse of ${found} is too deep for a planet.`);
  },
};
