import type { Random } from "../base/random.ts";
import { binNoise } from "../classifier/dips.ts";
import { type Inputs, prepareInputs, setMeasuredScalars } from "../classifier/inputs.ts";
import type { Recipe } from "../classifier/recipe.ts";
import type { Measurements } from "../classifier/scalars.ts";
import { normalise } from "../classifier/views.ts";
import type { Example } from "./dataset.ts";
import type { Settings } from "./settings.ts";

export interface PreparedExample extends Example {
  inputs: Inputs;
}

export function prepareExamples(recipe: Recipe, examples: Example[]): PreparedExample[] {
  return examples.map((example) => ({ ...example, inputs: prepareInputs(recipe, example.views, example.known) }));
}

/** The same signal on a star whose white noise is `factor` times as large. */
export function withNoise(example: Example, factor: number, random: Random): Example {
  const noisy = (view: Float32Array): Float32Array => {
    const sigma = binNoise(view) * Math.sqrt(factor ** 2 - 1);
    // Empty bins stay empty.
    return normalise(view.map((value) => (value === 0 ? 0 : random.normal(value, sigma))));
  };
  const { views, known } = example;
  return {
    ...example,
    views: { global: noisy(views.global), local: views.local && noisy(views.local) },
    known: { ...known, snr: known.snr && known.snr / factor },
  };
}

function remeasured(known: Measurements, { unknownStarShare, jitter }: Settings, random: Random): Measurements {
  // A plain table gives nothing of the star, and a header may lack any one value.
  const isStarUnknown = random.uniform() < unknownStarShare;
  const stellar = (value: number | null) => (isStarUnknown || random.uniform() < unknownStarShare / 4 ? null : value);
  const scattered = (value: number | null) => value && value * Math.exp(random.normal(0, jitter));
  return {
    ...known,
    depthPpm: scattered(known.depthPpm),
    snr: scattered(known.snr),
    teffK: stellar(known.teffK),
    logg: stellar(known.logg),
    radiusSun: stellar(known.radiusSun),
  };
}

function reversed(channels: Float32Array, bins: number): Float32Array {
  const copy = channels.slice();
  for (let start = 0; start < copy.length; start += bins) copy.subarray(start, start + bins).reverse();
  return copy;
}

const MAX_NOISE_FACTOR = 1.5;

/** The example's inputs, changed at random in ways that keep its label. */
export function augmentedInputs(example: PreparedExample, recipe: Recipe, settings: Settings, random: Random): Inputs {
  const [{ inputs, known }] =
    random.uniform() < settings.noiseShare
      ? prepareExamples(recipe, [withNoise(example, random.uniform(1, MAX_NOISE_FACTOR), random)])
      : [example];
  const scalars = inputs.scalars.slice();
  setMeasuredScalars(recipe, remeasured(known, settings, random), scalars);
  if (random.uniform() >= settings.reverseShare) return { ...inputs, scalars };
  return {
    global: reversed(inputs.global, recipe.global.bins),
    local: reversed(inputs.local, recipe.local.bins),
    scalars,
  };
}
