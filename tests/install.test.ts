import { execFile } from "node:child_process";
import { cpSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, describe, expect, test } from "vitest";
import { packagePath } from "../src/base/package.ts";
import { scratchFolder } from "./support/cli.ts";

const run = promisify(execFile);
const scratch = scratchFolder();
const installed = join(scratch, "package");
const node = (...args) => run(process.execPath, args, { cwd: installed }).catch((error) => error);

describe("the tarball, unpacked where install scripts were blocked", () => {
  beforeAll(async () => {
    // A copy, because packing runs the build again, under the other tests' feet.
    const source = join(scratch, "source");
    const { files, ...manifest } = (await import("../package.json")).default;
    for (const path of files) cpSync(packagePath(path), join(source, path), { recursive: true });
    writeFileSync(join(source, "package.json"), JSON.stringify({ ...manifest, files, scripts: {} }));
    const { stdout } = await run("npm", ["pack", "--silent", "--pack-destination", scratch], { cwd: source });
    await run("tar", ["-xzf", stdout.trim()], { cwd: scratch });
    symlinkSync(packagePath("node_modules"), join(scratch, "node_modules"));
  });

  test("names the command that builds the addon", async () => {
    const { code, stderr } = await node("bin/exovet-fast.js", "score", "examples/simulated-planet.csv.gz");
    expect([code, stderr]).toEqual([1, expect.stringContaining("exovet-fast setup")]);
  });

  test("still gets a CPU addon from setup when the CUDA code does not compile, and then scores", {
    timeout: 480_000,
  }, async () => {
    writeFileSync(join(installed, "native/cuda/device.cu"), "#error broken on purpose\n");
    // Barely optimised, because only the build's recipe is on trial here.
    const env = { ...process.env, CXXFLAGS: "-DEXOVET_NO_DISPATCH -fno-inline -fno-tree-vectorize" };
    await run(process.execPath, ["bin/exovet-fast.js", "setup"], { cwd: installed, env, maxBuffer: 1 << 26 });
    const { stdout } = await node("bin/exovet-fast.js", "score", "examples/simulated-planet.csv.gz");
    expect(stdout).toContain("PLANET CANDIDATE");
    expect((await node("bin/exovet-fast.js", "doctor")).stdout).toContain("built without nvcc");
  });
});
