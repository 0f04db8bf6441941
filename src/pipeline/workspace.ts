import type { Compute } from "../base/compute.ts";
import type { LightCurve } from "../lightcurve/types.ts";
import { type Ephemeris, type FlatCurve, withoutWindows, wrapped } from "../signal/curve.ts";
import { type Detrended, Detrender, maskOf } from "../signal/detrend.ts";
import { combine } from "../signal/estimates.ts";
import { measureEvents } from "../signal/events.ts";
import { areHarmonics } from "../signal/harmonics.ts";
import { type Detection, detect } from "../signal/measure.ts";
import { densityOf } from "../signal/orbit.ts";
import { fitTransit, type LimbDarkening, limbDarkeningOf, type Transit, transitWithDepth } from "../signal/transit.ts";
import type { GivenSignal, StarRequest } from "./request.ts";

const MOST_GROWTH = 2.5;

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

  /** Whether a curve comes from the present trend. */
  isCurrent({ flux }: FlatCurve): boolean {
    return flux === this.#detrended?.curve.flux;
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
    return withoutWindows(
      curve,
      others.map(({ transit }) => maskOf(transit)),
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
      if (attempt < 4) this.move(signal, detection.fit);
      else signal.transit = detection.fit;
      if (this.isCurrent(curve)) signal.detection = detection;
    }
    return signal.detection;
  }

  #outdate(): void {
    this.#detrended = null;
    for (const signal of this.signals) signal.detection = null;
  }
}

function isAlike(first: Ephemeris, second: Ephemeris, time: Float64Array): boolean {
  if (first.periodDays !== null && second.periodDays !== null) return areHarmonics(first, second, time, 2);
  const apartDays = wrapped(first.epoch - second.epoch, first.periodDays ?? second.periodDays);
  return Math.abs(apartDays) < 0.25 * Math.min(first.durationDays, second.durationDays);
}

/** Whether the mask of `masked` covers every transit of `transit`, and is not several times too wide. */
function suits(masked: Ephemeris, transit: Ephemeris, time: Float64Array): boolean {
  if (Math.abs((masked.periodDays ?? 1) / (transit.periodDays ?? 1) - 1) > 0.2) return false;
  const spareDays = (maskOf(masked).durationDays - transit.durationDays) / 2;
  const slipAt = (when: number): number =>
    Math.abs(wrapped(when - wrapped(when - transit.epoch, transit.periodDays) - masked.epoch, masked.periodDays));
  const slipDays = Math.max(slipAt(time[0]), slipAt(time[time.length - 1]));
  return slipDays <= spareDays + 0.03 * transit.durationDays && masked.durationDays < 2.5 * transit.durationDays;
}
