import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { installFromCondaForge } from "../../src/base/conda.ts";
import { packagePath } from "../../src/base/package.ts";

const PACKAGES = ["python=3.12", "numpy", "scipy", "pandas", "astropy-base", "scikit-learn", "scikit-fuzzy"];

/** Runs a job of `peers.py` on one thread and returns what it printed. `runs` is how many it takes the best of. */
export function runPeer<Answer = object>(job: string, settings: object, runs = 3): Answer & { ms: number } {
  const python = process.env.EXOVET_PYTHON ?? join(installFromCondaForge("peers", PACKAGES), "bin/python");
  // A forced BLAS kernel would slow the peers.
  const { OPENBLAS_CORETYPE, OPENBLAS_L2_SIZE, ...inherited } = process.env;
  const printed = execFileSync(python, ["-W", "ignore", packagePath("bench/peers.py")], {
    input: JSON.stringify({ job, runs, ...settings }),
    env: { ...inherited, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" },
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  return JSON.parse(printed);
}
