import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { findConda, installFromCondaForge } from "../base/conda.ts";
import { ExovetError } from "../base/errors.ts";
import { requireModule } from "../base/package.ts";

export const TFJS_PACKAGE = "@tensorflow/tfjs-node-gpu";

/** Later builds need a newer libstdc++ than Debian 12 has. */
const LIBTENSORFLOW = "libtensorflow=2.15.0=cpu*";

export function tfjsFolder(): string {
  try {
    return dirname(requireModule.resolve(`${TFJS_PACKAGE}/package.json`));
  } catch (cause) {
    const command = `npm install --ignore-scripts ${TFJS_PACKAGE}@4.22.0`;
    throw new ExovetError("environment", `TensorFlow.js is not installed. Add it beside exovet-fast: ${command}`, {
      cause,
    });
  }
}

function run(command: string, args: string[], cwd: string): void {
  if (spawnSync(command, args, { cwd, stdio: ["ignore", 2, 2] }).status === 0) return;
  throw new ExovetError("environment", `TensorFlow's binding was not built: ${command} failed or is missing.`);
}

function buildAgainstCondaForge(folder: string): void {
  const library = installFromCondaForge("libtensorflow", [LIBTENSORFLOW]);
  const nodeHeaders = (requireModule("node-api-headers") as { include_dir: string }).include_dir;
  const sources = readdirSync(join(folder, "binding")).filter((file) => file.endsWith(".cc"));
  mkdirSync(join(folder, "lib/napi-v8"), { recursive: true });
  const flags = "-std=c++17 -O2 -w -shared -fPIC -DNAPI_VERSION=8 -DNODE_GYP_MODULE_NAME=tfjs_binding".split(" ");
  const inputs = [`-I${nodeHeaders}`, `-I${library}/include`, ...sources.map((file) => `binding/${file}`)];
  const links = [`-L${library}/lib`, "-ltensorflow", "-ltensorflow_framework", `-Wl,-rpath,${library}/lib`];
  run(process.env.CXX || "c++", [...flags, ...inputs, ...links, "-o", "lib/napi-v8/tfjs_binding.node"], folder);
}

/** Gives TensorFlow.js its native library: conda-forge's where that can be had, else by the package's own download. */
export function installTensorFlow(): void {
  const folder = tfjsFolder();
  if (process.platform === "linux" && findConda()) buildAgainstCondaForge(folder);
  else run("npm", ["run", "install"], folder);
}
