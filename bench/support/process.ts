import { execFileSync, spawnSync } from "node:child_process";
import { packagePath } from "../../src/base/package.ts";

export const executable = packagePath("bin/exovet-fast.js");

export const runNode = (...args: unknown[]): string =>
  execFileSync(process.execPath, args.map(String), { encoding: "utf8" });

export const flagsOf = (options: object): unknown[] =>
  Object.entries(options).flatMap(([name, value]) => [`--${name}`, value]);

/** Runs a command once, with its time and the most memory that it held. Linux only. */
export function measureCommand(...args: unknown[]): { stdout: string; seconds: number; peakMB: number } {
  // Linux hands a parent's `maxRSS` down to its child, so the process's own mark is read instead.
  const peakKilobytes = '/VmHWM:\\s*(\\d+)/.exec(process.getBuiltinModule("fs").readFileSync("/proc/self/status"))[1]';
  const printPeak = `data:text/javascript,process.on("exit", () => console.error(${peakKilobytes}))`;
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ["--import", printPeak, executable, ...args.map(String)],
    {
      encoding: "utf8",
      maxBuffer: 1 << 30,
    },
  );
  if (status !== 0) throw new Error(`${args.join(" ")} failed:\n${stderr}`);
  const seconds = (performance.now() - start) / 1000;
  return { stdout, seconds, peakMB: Math.round(Number(stderr.trim().split("\n").at(-1)) / 1000) };
}
