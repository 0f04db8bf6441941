// Builds build/Release/exovet.node: with CMake where there is one, else with node-gyp.
// EXOVET_CUDA=OFF leaves out the CUDA kernels, which are otherwise built wherever there is an nvcc.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { run } from "./run.js";

function buildWithCmake() {
  const cmakeJs = createRequire(import.meta.url).resolve("cmake-js/bin/cmake-js");
  const runCmakeJs = (...args) => run(process.execPath, [cmakeJs, ...args, "--log-level=error"]);
  const build = (cuda) =>
    runCmakeJs("configure", `--CDEXOVET_CUDA=${cuda}`) && runCmakeJs("build", `--parallel=${availableParallelism()}`);
  if (process.env.EXOVET_CUDA === "OFF") return build("OFF");
  if (build("ON")) return true;
  console.error("exovet-fast: the build failed, so it is tried again without CUDA.");
  return build("OFF");
}

const buildWithGyp = () => run("npm", ["exec", "--call", "node-gyp rebuild --jobs max"]);
const hasCmake = spawnSync("cmake", ["--version"]).status === 0;

if (!(hasCmake ? buildWithCmake() : buildWithGyp())) {
  console.error(
    "exovet-fast: the addon did not build. It needs a C++17 compiler, and either CMake or Python and make.",
  );
  process.exit(1);
}
