import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { packagePath } from "../../src/base/package.ts";
import { binViews } from "../../src/classifier/binning.ts";
import { classify, loadModel } from "../../src/classifier/classify.ts";
import { inputShapes, prepareInputs } from "../../src/classifier/inputs.ts";
import { hasCudaProvider } from "../../src/classifier/runtime.ts";
import { normalise } from "../../src/classifier/views.ts";
import { UNKNOWN_STAR } from "../../src/lightcurve/star.ts";
import { foldedSignalOf, prepareStar } from "../../src/pipeline/prepare.ts";
import { foldCurve } from "../../src/signal/fold.ts";
import { binaryOf, dwarfOf, keplerObserving, planetOf, tessObserving } from "../../src/signal/simulate/population.ts";
import { simulate } from "../../src/signal/simulate/simulate.ts";
import { sum } from "../../src/stats/descriptive.ts";
import { BINNINGS } from "../../src/training/dataset.ts";
import { scratchFolder } from "../support/cli.ts";

const scratch = scratchFolder();
const sun = dwarfOf(1);
const OBSERVING = { tess: tessObserving(2, 200), kepler: keplerObserving(29.4, 100, [1, 2, 3, 4]) };

async function folded(mission, eclipser, star = sun) {
  const { curve, truth } = simulate({ seed: 7, star, observing: OBSERVING[mission], eclipsers: [eclipser] });
  const { periodDays: period, epochBjd: epoch, durationHours: duration } = truth[0];
  return foldedSignalOf((await prepareStar(curve, { period, epoch, duration })).signals[0], star);
}

describe.each(["kepler", "tess"])("the %s model", (mission) => {
  it("tells planets from a binary, whether or not the star is known", async () => {
    const dwarf = dwarfOf(0.2);
    const signals = [
      await folded(mission, planetOf(sun, 5.3, 3.5, 0.4)),
      await folded(mission, planetOf(sun, 1.05, 14, 0.3)),
      await folded(mission, planetOf(dwarf, 0.55, 1.4, 0.2), dwarf),
      await folded(mission, binaryOf(sun, 4.1, 0.6, 0.7)),
    ];
    for (const batch of [signals, signals.map((signal) => ({ ...signal, star: UNKNOWN_STAR }))]) {
      const results = await classify(await loadModel(mission), batch);
      expect(results.map(({ probabilities }) => probabilities.planet > 0.5)).toEqual([true, true, true, false]);
      expect(results[3].probabilities.astrophysical).toBeGreaterThan(0.9);
      expect(results.flatMap(({ unfamiliar }) => unfamiliar)).toEqual([]);
    }
  });

  it("answers alike alone and in a batch, and explains itself by phase", async () => {
    const model = await loadModel(mission);
    const [planet, binary] = [
      await folded(mission, planetOf(sun, 5.3, 3, 0.4)),
      await folded(mission, binaryOf(sun, 4.1, 0.6, 0.7)),
    ];
    const [alone] = await classify(model, [planet], { explain: true });
    const [, batched] = await classify(model, [binary, planet], { explain: true });
    expect(batched.probabilities.planet).toBeCloseTo(alone.probabilities.planet, 5);
    expect(batched.attention.local.weight).toEqual(
      alone.attention.local.weight.map((weight) => expect.closeTo(weight, 5)),
    );
    expect(sum(Object.values(alone.probabilities))).toBeCloseTo(1, 9);
    expect(alone.uncertainty).toBeGreaterThan(0);
    expect(alone.uncertainty).toBeLessThan(0.2);
    const { global, local } = alone.attention;
    expect([sum(global.weight), sum(local.weight)]).toEqual([expect.closeTo(1, 5), expect.closeTo(1, 5)]);
    expect(global.phase[0]).toBeCloseTo(-0.5, 2);
    expect((local.phase.at(-1) * planet.periodDays * 24) / planet.durationHours).toBeCloseTo(2, 1);
  });
});

it("says when a signal is unlike the training data", async () => {
  const signal = await folded("tess", planetOf(sun, 5.3, 3, 0.4));
  const [{ unfamiliar }] = await classify(await loadModel("tess"), [{ ...signal, star: { ...sun, radiusSun: 0.012 } }]);
  expect(unfamiliar).toEqual([expect.stringMatching(/radius, 0.012 solar radii, lies outside/)]);
  const oneNight = { ...signal.fold, offsetDays: signal.fold.offsetDays.map((days) => days / 20) };
  expect((await classify(await loadModel("tess"), [{ ...signal, fold: oneNight }]))[0].unfamiliar).toEqual([
    expect.stringMatching(/cover at most 8% of the orbit/),
  ]);
});

describe("inputs", () => {
  const known = { periodDays: 4, durationHours: 3, depthPpm: 900, snr: 20, teffK: null, logg: null, radiusSun: null };

  /** From pairs of offset and flux, one to an orbit. */
  const foldOf = (points) =>
    foldCurve(
      {
        time: Float64Array.from(points, ([days], orbit) => 4 * orbit + days),
        flux: Float32Array.from(points, ([, flux]) => flux),
        weight: Float32Array.from(points, () => 1),
      },
      4,
      0,
    );

  it("are finite for any fold, however sparse, and any duration", async () => {
    const recipes = [(await loadModel("kepler")).manifest.recipe, (await loadModel("tess")).manifest.recipe];
    const number = (min, max) => fc.double({ min, max, noNaN: true });
    const points = fc.array(fc.tuple(number(-1.99, 1.99), number(-1, 1)), { minLength: 1, maxLength: 40 });
    fc.assert(
      fc.property(
        points,
        number(0.01, 95),
        number(-5, 1e6),
        fc.constantFrom(...recipes),
        (drawn, durationHours, snr, recipe) => {
          const views = binViews(recipe.binning, foldOf(drawn), durationHours);
          const inputs = prepareInputs(recipe, views, { ...known, durationHours, snr });
          expect(Object.values(inputs).every((values) => values.every(Number.isFinite))).toBe(true);
        },
      ),
      { seed: 1, numRuns: 200 },
    );
  });

  it("show an eccentric secondary eclipse in the middle of its channel, on the primary's scale", async () => {
    const { recipe } = (await loadModel("kepler")).manifest;
    const dipAt = (center, bin) => Math.abs(bin - center) < 31;
    const global = new Float32Array(2001).map(
      (_, bin) => 0.01 * Math.sin(bin * bin) - dipAt(1000, bin) - 0.3 * dipAt(1650, bin),
    );
    const { local, scalars } = prepareInputs(recipe, { global: normalise(global) }, known);
    const start = recipe.local.channels.indexOf("secondary") * recipe.local.bins;
    expect([local[start], local[start + (recipe.local.bins - 1) / 2]]).toEqual([
      expect.closeTo(0, 1),
      expect.closeTo(-0.3, 1),
    ]);
    // Training reverses time in the channels alone, which is sound only if the scalars would not change.
    const mirrored = prepareInputs(recipe, { global: global.toReversed() }, known).scalars;
    expect([...mirrored]).toEqual([...scalars].map((value) => expect.closeTo(value, 0)));
  });

  it("fill empty bins as each published set did", () => {
    const fold = foldOf([-1.9, -1, 0, 1, 1.9].map((days) => [days, days === 0 ? -1 : 0]));
    expect(binViews(BINNINGS.kepler, fold, 3).global.filter((value) => value !== 0)).toEqual(Float32Array.of(-1));
    expect(binViews(BINNINGS.tess, fold, 3).global[125]).toBeCloseTo(-0.5, 1);
  });
});

describe("loading", () => {
  function changedCopy(name, file, change) {
    const folder = join(scratch, name);
    cpSync(packagePath("models/tess"), folder, { recursive: true });
    writeFileSync(join(folder, file), change(readFileSync(join(folder, file))));
    return folder;
  }

  it.each([
    ["a folder that is no model", () => scratch, /holds no manifest.json/],
    ["a cut network", () => changedCopy("cut", "model.onnx", (bytes) => bytes.subarray(0, 999)), /damaged/],
    ["a cut manifest", () => changedCopy("text", "manifest.json", (bytes) => bytes.subarray(0, 99)), /not JSON/],
    ["a newer format", () => changedCopy("new", "manifest.json", () => '{"formatVersion":99}'), /newer exovet-fast/],
  ])("refuses %s", async (_, folder, message) => {
    await expect(loadModel(folder())).rejects.toMatchObject({ kind: "input", message: expect.stringMatching(message) });
  });

  it.skipIf(hasCudaProvider())("runs on the CPU, and says so, where CUDA is asked for but not installed", async () => {
    expect((await loadModel("tess", "cuda")).provider).toBe("cpu");
  });

  it("gives the same logits in both ONNX runtimes", async () => {
    const shapes = inputShapes((await loadModel("tess")).manifest.recipe);
    const script = `const { InferenceSession, Tensor } = require(process.argv[1]);
      const feeds = ${JSON.stringify(shapes)}.map(([name, shape]) =>
        [name, new Tensor(new Float32Array(shape.reduce((a, b) => a * b)).map((_, at) => Math.sin(at)), [1, ...shape])]);
      InferenceSession.create("models/tess/model.onnx")
        .then((session) => session.run(Object.fromEntries(feeds)))
        .then(({ logits }) => console.log(JSON.stringify([...logits.data])));`;
    const options = { cwd: packagePath(), env: { ...process.env, ORT_DISABLE_TELEMETRY: "1" } };
    const [older, newer] = ["onnxruntime-node-cpu", "onnxruntime-node"].map((runtime) =>
      JSON.parse(execFileSync(process.execPath, ["-e", script, runtime], options)),
    );
    expect(newer).toEqual(older.map((logit) => expect.closeTo(logit, 4)));
  });
});
