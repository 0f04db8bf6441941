import { rmSync } from "node:fs";
import { join } from "node:path";
import { packageRoot, run } from "./run.js";

// Commands are found by listing their folder, so the output of a deleted file must not linger.
rmSync(join(packageRoot, "dist"), { recursive: true, force: true });
process.exit(run(join(packageRoot, "node_modules/.bin/tsc"), []) ? 0 : 1);
