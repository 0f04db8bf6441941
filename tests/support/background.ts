import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { packagePath } from "../../src/base/package.ts";

const running = new Set();
process.on("exit", () => killAll());

/** For `afterAll`: ends whatever a failed test left running. */
export function killAll() {
  for (const child of running) child.kill("SIGKILL");
}

/** Starts a program and keeps what it prints. */
export function startProgram(program, args, env = {}) {
  const child = spawn(program, args.map(String), { env: { ...process.env, ...env } });
  running.add(child);
  const job = {
    pid: child.pid,
    stdout: "",
    stderr: "",
    hasEnded: false,
    /** The exit code, or the signal's name. */
    ended: once(child, "close").then(([code, signal]) => {
      running.delete(child);
      job.hasEnded = true;
      return code ?? signal;
    }),
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return job.ended;
    },
  };
  for (const name of ["stdout", "stderr"]) {
    child[name].on("data", (text) => {
      job[name] = (job[name] + text).slice(-1e6);
    });
  }
  return job;
}

export const startCli = (args, env = {}) =>
  startProgram(process.execPath, [packagePath("bin/exovet-fast.js"), ...args], env);

/** Waits until the check gives something true, and returns that. */
export async function until(check, everyMs = 20) {
  for (const end = Date.now() + 90_000; Date.now() < end; await sleep(everyMs)) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`Waited in vain for ${check}`);
}

export async function startServer(args = [], env = {}) {
  const server = startCli(["serve", "--port", 0, "--json", ...args], env);
  await until(() => server.stdout.includes("}") || server.hasEnded);
  if (server.hasEnded) throw new Error(server.stderr);
  return Object.assign(server, JSON.parse(server.stdout));
}

/** On Linux. */
export const childrenOf = (pid) =>
  readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean).map(Number);
