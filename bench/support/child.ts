import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

/** Runs a job again in a process of its own, under caps on heap and time. Returns the JSON on its last line. */
export function inChild<Answer>(job: string, args: (string | number)[], seconds: number): Answer {
  const command = [
    ...process.execArgv,
    "--max-old-space-size=1024",
    process.argv[1],
    job,
    "--child",
    ...args.map(String),
  ];
  const { status, signal, stdout, stderr } = spawnSync(process.execPath, command, {
    timeout: 1000 * seconds,
    encoding: "utf8",
  });
  if (status !== 0)
    throw new Error(`${job} --child ${args.join(" ")} ended with ${signal ?? status}:\n${stderr.slice(-3000)}`);
  return JSON.parse(stdout.trim().split("\n").at(-1) ?? "");
}

/** Linux hands a parent's `maxRSS` down to its child, so there the process's own mark is read. */
export function peakMegabytes(): number {
  const status = process.platform === "linux" ? readFileSync("/proc/self/status", "utf8") : "";
  return Math.round(Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS) / 1000);
}
