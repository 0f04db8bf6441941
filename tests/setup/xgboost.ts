import { execFileSync } from "node:child_process";
import { packagePath } from "../../src/base/package.ts";

export default function setup() {
  execFileSync(process.execPath, [packagePath("bin/exovet-fast.js"), "setup", "xgboost"], { stdio: "inherit" });
}
