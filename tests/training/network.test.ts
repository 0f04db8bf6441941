import { describe, expect, it } from "vitest";
import { Random } from "../../src/base/random.ts";
import { inputShapes, joinRows } from "../../src/classifier/inputs.ts";
import { openSession } from "../../src/classifier/runtime.ts";
import { softmax } from "../../src/stats/metrics.ts";
import { fitCalibration } from "../../src/training/calibration.ts";
import { BINNINGS } from "../../src/training/dataset.ts";
import { lossSlope } from "../../src/training/loss.ts";
import { Network } from "../../src/training/network.ts";
import { toOnnx, weightsFromOnnx } from "../../src/training/onnx.ts";
import { initialWeights } from "../../src/training/optimiser.ts";
import { gradientOf, logitsOf } from "../../src/training/passes.ts";
import { chooseSettings } from "../../src/training/presets.ts";
import { isFinished, keptEpoch, learningRateAt } from "../../src/training/schedule.ts";

function randomCase(preset) {
  const { architecture, recipe, teachers } = chooseSettings(preset);
  const network = new Network(architecture, { ...recipe, binning: BINNINGS.tess }, teachers > 0);
  const random = new Random(3);
  const weights = initialWeights(network, random).map((weight) => weight + random.normal(0, 0.03));
  const draw = ([name, shape]) => [name, new Float32Array(shape.reduce((a, b) => a * b)).map(() => random.normal())];
  const rows = [0, 1, 2].map(() => ({
    scalars: new Float32Array(),
    ...Object.fromEntries(inputShapes(network.recipe).map(draw)),
  }));
  return { network, weights, rows };
}

describe("the network", () => {
  it.each(["standard", "paper", "paper-no-attention", "paper-cnn"])(
    "%s is the same in TensorFlow and ONNX",
    async (preset) => {
      const { network, weights, rows } = randomCase(preset);
      const onnx = toOnnx(network, weights);
      const joined = joinRows(rows);
      const feeds = inputShapes(network.recipe).map(([name, shape]) => [
        name,
        { data: joined[name], dims: [3, ...shape] },
      ]);
      const { logits } = await (await openSession(onnx, "cpu")).run(Object.fromEntries(feeds));
      expect([...logits]).toEqual(
        logitsOf(network, weights, rows)
          .flat()
          .map((logit) => expect.closeTo(logit, 4)),
      );
      expect(Buffer.from(weightsFromOnnx(network, onnx).buffer).equals(Buffer.from(weights.buffer))).toBe(true);
    },
  );

  it("has the paper's layers, with a head wide enough for both branches", () => {
    const [convolutions, lstms, attention] = [10_432, 756_224, 8_320 + 1];
    expect(randomCase("paper").network.parameterCount).toBe(convolutions + lstms + attention + 385 * 64 + 65 * 3);
  });

  it("has gradients that match finite differences, in every tensor", () => {
    const { network, weights, rows } = randomCase("tiny");
    const chances = [0.7, 0.2, 0.1];
    const lossAt = (values) =>
      logitsOf(network, values, rows)
        .map(softmax)
        .map((p) => -p.reduce((sum, q, at) => sum + chances[at] * Math.log(q), 0))
        .reduce((a, b) => a + b);
    const gradient = gradientOf(network, weights, rows, { lstm: 0, head: 0 }, (logits) =>
      lossSlope(logits, { chances }),
    );
    for (const { offset, size } of network.weights) {
      const sizes = gradient.slice(offset, offset + size).map(Math.abs);
      const steepest = offset + sizes.indexOf(Math.max(...sizes));
      const nudged = (step) => lossAt(weights.with(steepest, weights[steepest] + step));
      const expected = (nudged(2e-3) - nudged(-2e-3)) / 4e-3;
      expect(Math.abs(gradient[steepest] - expected)).toBeLessThan(5e-4 + 0.03 * Math.abs(expected));
    }
  });
});

it("the paper's schedule halves its rate on a plateau, and stops ten epochs after the best F1", () => {
  const paper = chooseSettings("paper");
  const history = (epochs) => Array.from({ length: epochs }, (_, epoch) => ({ loss: 1, f1: epoch === 3 ? 0.9 : 0.5 }));
  expect([5, 6, 12, 13].map((epochs) => learningRateAt(paper, history(epochs), 0))).toEqual([1e-3, 5e-4, 5e-4, 2.5e-4]);
  expect([13, 14].map((epochs) => isFinished(paper, history(epochs)))).toEqual([false, true]);
  expect(keptEpoch(paper, history(14))).toBe(3);
});

it("calibration undoes overconfidence and a wrong prior", () => {
  const random = new Random(5);
  const honest = Array.from({ length: 3000 }, () => [0, 0, 0].map(() => random.normal(0, 2)));
  const labels = honest.map(softmax).map(([first, second]) => {
    const draw = random.uniform();
    return +(draw > first) + +(draw > first + second);
  });
  const { temperature, bias } = fitCalibration(
    honest.map(([a, b, c]) => [2 * (a + 1), 2 * b, 2 * c]),
    labels,
  );
  expect(Math.abs(temperature - 2)).toBeLessThan(0.15);
  expect(Math.abs(bias[0] - bias[1] + 1)).toBeLessThan(0.15);
});
