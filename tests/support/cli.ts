import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { packagePath } from "../../src/base/package.ts";

export const executable = packagePath("bin/exovet-fast.js");

/** Runs the built executable as a user would. */
export function cli(args, { env = {}, input = "", cwd = undefined } = {}) {
  return new Promise((resolve) => {
    const options = { env: { ...process.env, ...env }, cwd, maxBuffer: 1 << 28 };
    const child = execFile(process.execPath, [executable, ...args.map(String)], options, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, stdout, stderr }),
    );
    child.stdin.on("error", () => {}).end(input);
  });
}

export async function cliJson(args, options) {
  const { code, stdout, stderr } = await cli([...args, "--json"], options);
  if (code !== 0) throw new Error(`exit ${code}: ${stderr}`);
  return JSON.parse(stdout);
}

/** A folder that lasts as long as the test file. Call it at the top level. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "exovet-test-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
