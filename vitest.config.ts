import { existsSync, readdirSync } from "node:fs";
import { defineConfig } from "vitest/config";

// Each file in tests/setup readies one outside part that the tests use for real.
const setupFolder = "tests/setup";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    globalSetup: existsSync(setupFolder) ? readdirSync(setupFolder).map((file) => `${setupFolder}/${file}`) : [],
    // onnxruntime 1.17 is unsafe in worker threads.
    pool: "forks",
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
