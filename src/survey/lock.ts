import { existsSync, readFileSync, rmSync, statSync, utimes, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { ExovetError } from "../base/errors.ts";

const HEARTBEAT_MS = 5000;
const STALE_MS = 120_000;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** A process on another machine can only be judged by its heartbeat. */
function holderOf(lock: string): string | null {
  const [pid, host] = readFileSync(lock, "utf8").split(" ");
  const isAlive =
    host === hostname()
      ? Number(pid) !== process.pid && isRunning(Number(pid))
      : Date.now() - statSync(lock).mtimeMs < (host ? STALE_MS : HEARTBEAT_MS);
  return isAlive ? `process ${pid} on ${host}` : null;
}

/** Keeps other runs off a file, which would double its rows. Returns the function that lets go. */
export function lockFile(path: string): () => void {
  const lock = `${path}.lock`;
  if (existsSync(lock)) {
    const holder = holderOf(lock);
    const advice = `Give each run its own --out. If that run is over, remove ${lock}.`;
    if (holder) throw new ExovetError("environment", `${path} is being written by ${holder}. ${advice}`);
    rmSync(lock);
  }
  writeFileSync(lock, `${process.pid} ${hostname()}`, { flag: "wx" });
  const heartbeat = setInterval(() => utimes(lock, new Date(), new Date(), () => {}), HEARTBEAT_MS).unref();
  return () => {
    clearInterval(heartbeat);
    rmSync(lock, { force: true });
  };
}
