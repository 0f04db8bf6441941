import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { findConda, installFromCondaForge } from "../base/conda.ts";
import { ExovetError } from "../base/errors.ts";
import { cachePath, requireModule } from "../base/package.ts";

const TFJS_PACKAGE = "@tensorflow/tfjs-node-gpu";
const TFJS_VERSION = "4.22.0";

/** Later builds need a newer libstdc++ than Debian 12 has. */
const LIBTENSORFLOW = "libtensorflow=2.15.0=cpu*";

/** Beside exovet-fast, or else where `setup` puts it. It is too large to give to those who only score. */
export function tfjsFolder(): string {
  try {
    return dirname(requireModule.resolve(`${TFJS_PACKAGE}/package.json`));
  } catch {
    return cachePath("tfjs", "node_modules", TFJS_PACKAGE);
  }
}

function downloadTfjs(): void {
  const prefix = cachePath("tfjs");
  mkdirSync(prefix, { recursive: true });
  const flags = ["--prefix", prefix, "--ignore-scripts", "--no-audit", "--no-fund", "--global=false"];
  run("npm", ["install", ...flags, `${TFJS_PACKAGE}@${TFJS_VERSION}`], prefix);
}

function run(command: string, args: string[], cwd: string): void {
  if (spawnSync(command, args, { cwd, stdio: ["ignore", 2, 2] }).status === 0) return;
  throw new ExovetError("environment", `TensorFlow was not set up: ${command} failed or is missing.`);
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
  if (!existsSync(join(folder, "package.json"))) downloadTfjs();
  if (process.platform === "linux" && findConda()) buildAgainstCondaForge(folder);
  else run("npm", ["run", "install"], folder);
}
