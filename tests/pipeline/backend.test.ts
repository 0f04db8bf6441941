import { describe, expect, test } from "vitest";
import { Compute, gpuStatus } from "../../src/base/compute.ts";
import { periodograms, score } from "../../src/index.ts";
import { cli, cliJson } from "../support/cli.ts";
import { planet, sector } from "../support/scenes.ts";

const hasGpu = "name" in gpuStatus();
const example = "examples/simulated-planet.csv.gz";
const curves = [sector([planet(2.3, 4)]).curve, sector([planet(7.7, 5)], { seed: 2 }).curve];

test("periodograms gives each star's strongest period, in order", () => {
  const { stars, backend } = periodograms(curves, { backend: "cpu", threads: 2 });
  expect(stars.map(({ strongest }) => strongest.periodDays.toFixed(1))).toEqual(["2.3", "7.7"]);
  expect(Math.max(...stars[0].snr)).toBe(stars[0].strongest.snr);
  expect(backend).toBe("cpu");
});

describe.skipIf(hasGpu)("with no GPU", () => {
  test("cuda is a clear error, and doctor says why", async () => {
    expect(await cli(["score", example, "--backend", "cuda"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("no usable GPU"),
    });
    expect((await cliJson(["doctor"])).parts).toContainEqual(expect.objectContaining({ name: "cuda", isReady: false }));
  });

  // Told that there is a GPU, the real addon's call to CUDA fails as it would if the GPU were lost.
  const lostGpu = (backend) => new Compute({ backend }, () => ({ name: "lost" }));
  const searchWith = async (compute) => {
    const { measureRedNoise, searchPeriods, searchRange } = await import("../../src/signal/search.ts");
    const curve = {
      time: curves[0].time,
      flux: curves[0].flux.map((flux) => flux - 1),
      weight: curves[0].flux.map(() => 1e7),
    };
    return searchPeriods(curve, searchRange(0.2, 20, 1), measureRedNoise(curve), compute).snr;
  };

  test("a failure under auto finishes the job on the CPU and says so, once", async () => {
    const compute = lostGpu("auto");
    expect(await searchWith(compute)).toEqual(await searchWith(undefined));
    await searchWith(compute);
    expect([compute.ranOn, compute.warnings]).toEqual(["cpu", [expect.stringContaining("finished on the CPU")]]);
  });

  test("a failure under cuda is an error", async () => {
    await expect(searchWith(lostGpu("cuda"))).rejects.toThrow("The GPU failed");
  });
});

test("auto leaves a small job on the CPU", async () => {
  expect(new Compute({}, () => ({ name: "idle" })).run(0.5, (onGpu) => onGpu)).toBe(false);
  expect((await score(curves[0], { period: 2.3 })).provenance).toMatchObject({ backend: "cpu", inference: "cpu" });
});

test.skipIf(!hasGpu)("cuda gives the CPU's verdicts (needs a GPU)", async () => {
  const [onCpu, onGpu] = [await score(curves[0], { backend: "cpu" }), await score(curves[0], { backend: "cuda" })];
  expect(onGpu.provenance.backend).toBe("cuda");
  expect(onGpu.candidates).toMatchObject([
    { verdict: onCpu.candidates[0].verdict, snr: expect.closeTo(onCpu.candidates[0].snr, 1) },
  ]);
});
