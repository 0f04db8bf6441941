import { execFileSync } from "node:child_process";
import { packagePath } from "../../src/base/package.ts";

export const executable = packagePath("bin/exovet-fast.js");

export const runNode = (...args: unknown[]): string =>
  execFileSync(process.execPath, args.map(String), { encoding: "utf8" });

export const flagsOf = (options: object): unknown[] =>
  Object.entries(options).flatMap(([name, value]) => [`--${name}`, value]);

/** The most memory that a command held. Linux only. */
export function peakMegabytes(...args: unknown[]): number {
  // Linux hands a parent's `maxRSS` down to its child, so the process's own mark is read instead.
  const peakKilobytes = '/VmHWM:\\s*(\\d+)/.exec(process.getBuiltinModule("fs").readFileSync("/proc/self/status"))[1]';
  const printPeak = `data:text/javascript,process.on("exit", () => console.log(${peakKilobytes} / 1024))`;
  return Math.round(
    Number(
      runNode("--import", printPeak, executable, ...args)
        .trim()
        .split("\n")
        .at(-1),
    ),
  );
}
