// Builds build/Release/exovet.node: with CMake where there is one, else with node-gyp.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { run } from "./run.js";

function buildWithCmake() {
  const cmakeJs = createRequire(import.meta.url).resolve("cmake-js/bin/cmake-js");
  return run(process.execPath, [cmakeJs, "build", "--log-level=error", `--parallel=${availableParallelism()}`]);
}

const buildWithGyp = () => run("npm", ["exec", "--call", "node-gyp rebuild --jobs max"]);
const hasCmake = spawnSync("cmake", ["--version"]).status === 0;

if (!(hasCmake ? buildWithCmake() : buildWithGyp())) {
  console.error(
    "exovet-fast: the addon did not build. It needs a C++17 compiler, and either CMake or Python and make.",
  );
  process.exit(1);
}
