import { execFile, spawnSync } from "node:child_process";
import { cpSync, symlinkSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { loadAddon } from "../src/base/addon.ts";
import { packagePath, requireModule } from "../src/base/package.ts";
import { scratchFolder } from "./support/cli.ts";

const run = promisify(execFile);
const scratch = scratchFolder();
const BUILD_TIMEOUT_MS = 480_000;

test("the core's tests pass without Node, under AddressSanitizer and UBSan", {
  timeout: BUILD_TIMEOUT_MS,
}, async () => {
  const build = packagePath(".cache/core-tests");
  await run("cmake", ["-S", packagePath(), "-B", build, "-DEXOVET_SANITIZE=ON", "-DEXOVET_CUDA=OFF"]);
  await run("cmake", ["--build", build, "--target", "core-tests", "--parallel", `${availableParallelism()}`]);
  const { stdout } = await run(join(build, "core-tests")).catch((error) => ({ stdout: error.stdout + error.stderr }));
  expect(stdout).toMatch(/^\d+ passed, 0 failed\n$/);
});

// The install falls back to the CPU when CUDA does not compile, so only this would notice.
test.skipIf(spawnSync("nvcc", ["--version"]).status !== 0)(
  "the CUDA kernels compile for every chip, and spill no register (needs nvcc)",
  { timeout: BUILD_TIMEOUT_MS },
  async () => {
    const build = join(scratch, "cuda");
    await run("cmake", ["-S", packagePath(), "-B", build, "-G", "Unix Makefiles", "-DCMAKE_CUDA_FLAGS=-Xptxas=-v"]);
    const { stdout, stderr } = await run("make", ["native/cuda/device.cu.o"], { cwd: build });
    const spills = (stdout + stderr).match(/\d+(?= bytes spill)/g);
    expect(spills.length).toBeGreaterThanOrEqual(2 * 5 * 3);
    expect(new Set(spills)).toEqual(new Set(["0"]));
  },
);

test("binding.gyp builds an addon with the same kernels", { timeout: BUILD_TIMEOUT_MS }, async () => {
  for (const path of ["binding.gyp", "package.json", "native", "scripts"])
    cpSync(packagePath(path), join(scratch, path), { recursive: true });
  symlinkSync(packagePath("node_modules"), join(scratch, "node_modules"));
  // Unoptimised, because only the build's recipe is on trial here.
  const env = { ...process.env, CXXFLAGS: "-O0 -DEXOVET_NO_DISPATCH" };
  await run("npm", ["exec", "--call", "node-gyp rebuild --jobs max"], { cwd: scratch, env });
  const built = requireModule(join(scratch, "build/Release/exovet.node"));
  expect(Object.keys(built)).toEqual(Object.keys(loadAddon()));
  expect(built.hiddenLight({ radiusRatio: 0.1, impact: 0, limb: { u1: 0, u2: 0 } }).share).toBeCloseTo(0.01, 6);
});

test("a kernel refuses arguments of the wrong kind or length", () => {
  const { fold } = loadAddon();
  const curve = { time: Float64Array.of(1, 2), flux: new Float32Array(2), weight: new Float32Array(2) };
  expect(() => fold({ curve, periodDays: Number.NaN, epoch: 0 })).toThrow("periodDays must be a finite number");
  expect(() => fold({ curve: { ...curve, time: [1, 2] }, periodDays: 1, epoch: 0 })).toThrow(
    "time must be a typed array",
  );
  expect(() => fold({ curve: { ...curve, flux: new Float32Array(1) }, periodDays: 1, epoch: 0 })).toThrow("one length");
});
