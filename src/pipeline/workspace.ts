import type { Compute } from "../base/compute.ts";
import type { LightCurve } from "../lightcurve/types.ts";
import { type Ephemeris, type FlatCurve, withoutWindows, wrapped } from "../signal/curve.ts";
import { type Detrended, Detrender, maskOf, trendMaskOf } from "../signal/detrend.ts";
import { combine } from "../signal/estimates.ts";
import { isNearGap, measureEvents } from "../signal/events.ts";
import { areHarmonics } from "../signal/harmonics.ts";
import { type Detection, detect, FEW_TRANSITS } from "../signal/measure.ts";
import { densityOf } from "../signal/orbit.ts";
import {
  fitTransit,
  type LimbDarkening,
  limbDarkeningOf,
  type Transit,
  transitFlux,
  transitWithDepth,
} from "../signal/transit.ts";
import { quantiles } from "../stats/descriptive.ts";
import type { GivenSignal, StarRequest } from "./request.ts";

const MOST_GROWTH = 2.5;
const LEAST_DECOYS = 6;

/** A signal of the star, as it is known so far. */
export interface Signal {
  /** Null for one that the search found. */
  given: GivenSignal | null;
  transit: Transit;
  /** The transit as it stood when it was last hidden from the trend. */
  masked: Ephemeris;
  /** Its fit on the present trend, where that has been made. */
  detection: Detection | null;
  /** Where a given signal has no significant dip, so that its given timing must not wander into the noise. */
  isTimingFixed: boolean;
  /** A wider mask hides more of the star's own variation, so a fit could otherwise grow with its mask for ever. */
  longestDays: number;
  notes: string[];
}

/** One star's detrended curve and signals. It detrends again whenever the signals have changed. */
export class Workspace {
  readonly signals: Signal[] = [];
  /** Dips that are not signals of their own, such as secondary eclipses. The trend and the search skip them. */
  readonly leftovers: Ephemeris[] = [];
  readonly limb: LimbDarkening;
  readonly densitySun: number | null;
  readonly compute: Compute;
  readonly #detrender: Detrender;
  #detrended: Detrended | null = null;

  constructor(curve: LightCurve, { star, detrend, compute }: StarRequest) {
    this.compute = compute;
    this.limb = limbDarkeningOf(star.teffK, curve.mission);
    this.densitySun = densityOf(star);
    this.#detrender = new Detrender(curve, detrend);
  }

  get detrended(): Detrended {
    this.#detrended ??= this.#detrender.detrend(
      [...this.signals.map((signal) => signal.masked), ...this.leftovers],
      this.compute,
    );
    return this.#detrended;
  }

  add(transit: Transit, given: GivenSignal | null = null): Signal {
    const signal = {
      given,
      transit,
      masked: transit,
      detection: null,
      isTimingFixed: false,
      longestDays: MOST_GROWTH * transit.durationDays,
      notes: [],
    };
    this.signals.push(signal);
    this.#outdate();
    return signal;
  }

  remove(signal: Signal): void {
    this.signals.splice(this.signals.indexOf(signal), 1);
    this.#outdate();
  }

  skip(leftover: Ephemeris): void {
    this.leftovers.push(leftover);
    this.#outdate();
  }

  /** Gives a signal a new transit, and masks it anew if the old mask no longer suits it. */
  move(signal: Signal, transit: Transit): void {
    signal.transit = transit;
    signal.detection = null;
    if (suits(signal.masked, transit, this.detrended.curve.time)) return;
    signal.masked = transit;
    this.#outdate();
  }

  /** Moves a signal to a fit made on the present trend, which stands for as long as that trend does. */
  adopt(signal: Signal, detection: Detection): void {
    this.move(signal, detection.fit);
    if (this.#detrended !== null) signal.detection = detection;
  }

  /** The curve without anything known. */
  unexplained(): FlatCurve {
    return withoutWindows(
      this.detrended.curve,
      [...this.signals.map(({ transit }) => transit), ...this.leftovers].map(maskOf),
    );
  }

  /** The curve without the other signals, but with those in step with this one: they are its eclipses, or itself. */
  curveOf(signal: Signal | null): FlatCurve {
    const { curve } = this.detrended;
    const others = this.signals.filter(
      (other) =>
        other !== signal && !other.isTimingFixed && !(signal && isAlike(other.transit, signal.transit, curve.time)),
    );
    return withoutSignals(
      curve,
      others.map(({ transit }) => transit),
    );
  }

  /** A transit at these times, as deep as the curve is there. */
  startFrom(curve: FlatCurve, ephemeris: Ephemeris): Transit {
    const { depth } = measureEvents(curve, transitWithDepth(ephemeris, 1e-3, this.limb));
    return transitWithDepth(ephemeris, Math.min(0.9, Math.max(combine(depth, 1).value, 1e-6)), this.limb);
  }

  /** Fits the signal, and again on a new trend for as long as the fit outgrows its mask. */
  settle(signal: Signal): Detection {
    for (let attempt = 1; signal.detection === null; attempt++) {
      const curve = this.curveOf(signal);
      const detection = detect(curve, fitTransit(curve, signal.transit, signal.isTimingFixed, signal.longestDays));
      if (attempt < 4) this.adopt(signal, detection);
      else Object.assign(signal, { transit: detection.fit, detection });
    }
    return signal.detection;
  }

  /**
   * The signal's detection, with the trend's error across its mask in the noise. Where the knots are close enough for
   * that to matter, it is measured: stretches as long are masked elsewhere, and their depths show the scatter.
   */
  conclude(signal: Signal): Detection {
    const detection = this.settle(signal);
    const { curve, fit } = detection;
    const { spacingDays, oscillation } = this.detrended;
    const maskDays = trendMaskOf(fit).durationDays;
    // Many transits show their own scatter, which the tests allow for.
    const hasMany = detection.events.center.length > FEW_TRANSITS;
    if (hasMany || oscillation || signal.isTimingFixed || maskDays < 0.4 * spacingDays) return detection;
    const known = [...this.signals.map(({ transit }) => transit), ...this.leftovers];
    // An irrational multiple, so that the decoys do not keep in step with the signal.
    const periodDays = Math.SQRT2 * Math.PI * Math.max(maskDays, 0.6 * spacingDays);
    const sizes = [0, 1 / 3, 2 / 3].flatMap((phase) => {
      const decoy = { ...fit, periodDays, epoch: fit.epoch + phase * periodDays };
      const detrended = this.#detrender.detrend([...known, decoy], this.compute, spacingDays);
      const events = measureEvents(withoutWindows(detrended.curve, known.map(maskOf)), decoy);
      const { value, weight } = events.depth;
      const isFair = (at: number): boolean =>
        !isNearGap(events, at, fit) &&
        known.every(
          (own) =>
            Math.abs(wrapped(events.center[at] - own.epoch, own.periodDays)) > maskDays + maskOf(own).durationDays / 2,
        );
      return Array.from(value, (depth, at) => Math.abs(depth) * Math.sqrt(weight[at])).filter((_, at) => isFair(at));
    });
    if (sizes.length < LEAST_DECOYS) return detection;
    // The 68th percentile is one sigma. It is lowered by about its own error, so that chance costs no planet.
    return detect(curve, fit, quantiles(sizes, [0.68])[0] * (1 - 0.7 / Math.sqrt(sizes.length)));
  }

  #outdate(): void {
    this.#detrended = null;
    for (const signal of this.signals) signal.detection = null;
  }
}

/** Masks each signal. One whose mask would take much of the data is divided out instead. */
function withoutSignals(curve: FlatCurve, transits: Transit[]): FlatCurve {
  const isBroad = (transit: Transit): boolean => maskOf(transit).durationDays > 0.2 * (transit.periodDays ?? Infinity);
  let { flux } = curve;
  for (const transit of transits.filter(isBroad)) {
    const light = transitFlux(curve.time, transit);
    flux = flux.map((value, point) => (1 + value) / light[point] - 1);
  }
  return withoutWindows({ ...curve, flux }, transits.filter((transit) => !isBroad(transit)).map(maskOf));
}

function isAlike(first: Ephemeris, second: Ephemeris, time: Float64Array): boolean {
  const shorterDays = Math.min(first.periodDays ?? Infinity, second.periodDays ?? Infinity);
  const apartDays = Math.abs(wrapped(first.epoch - second.epoch, Number.isFinite(shorterDays) ? shorterDays : null));
  if (first.periodDays === null || second.periodDays === null)
    return apartDays < 0.25 * Math.min(first.durationDays, second.durationDays);
  // At twice the period and another phase, it is a planet near resonance.
  const coincide = apartDays < Math.max(first.durationDays, second.durationDays);
  return areHarmonics(first, second, time, coincide ? 2 : 1);
}

/** Whether the mask of `masked` covers every transit of `transit`, and is not several times too wide. */
function suits(masked: Ephemeris, transit: Ephemeris, time: Float64Array): boolean {
  if (Math.abs((masked.periodDays ?? 1) / (transit.periodDays ?? 1) - 1) > 0.2) return false;
  const spareDays = (trendMaskOf(masked).durationDays - transit.durationDays) / 2;
  const slipAt = (when: number): number =>
    Math.abs(wrapped(when - wrapped(when - transit.epoch, transit.periodDays) - masked.epoch, masked.periodDays));
  const slipDays = Math.max(slipAt(time[0]), slipAt(time[time.length - 1]));
  return slipDays <= spareDays + 0.03 * transit.durationDays && masked.durationDays < 2.5 * transit.durationDays;
}
