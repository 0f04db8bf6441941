import { statSync } from "node:fs";
import { kernel } from "../base/addon.ts";
import { stampOf } from "./targets.ts";

const fileUse = kernel<{ path: string }, { isOpenForWriting: boolean }>("fileUse");

/** How long a file must stand still before it is tried. */
const QUIET_MS = 250;

export interface Arrival {
  path: string;
  stamp: string;
  /** When it last changed, by this machine's clock. */
  changedAt: number;
  dueAt: number;
}

/** Follows files from their first byte until they look finished. */
export class Arrivals {
  readonly #patienceMs: number;
  readonly #stamps = new Map<string, string>();
  readonly #settling = new Map<string, Arrival>();
  readonly #ready: Arrival[] = [];

  constructor(patienceMs: number) {
    this.#patienceMs = patienceMs;
  }

  notice(path: string): void {
    const stamp = stampOf(path);
    if (this.#stamps.get(path) === stamp) return;
    if (stamp === "") {
      this.#stamps.delete(path);
      return;
    }
    const now = Date.now();
    const changedAt = Math.min(now, statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? now);
    this.#stamps.set(path, stamp);
    this.#settling.set(path, { path, stamp, changedAt, dueAt: now + QUIET_MS });
  }

  /** Moves on the files whose time has come. */
  tick(): void {
    const now = Date.now();
    for (const arrival of this.#settling.values()) {
      if (arrival.dueAt > now) continue;
      if (this.#mayGrow(arrival) && fileUse(arrival).isOpenForWriting) continue;
      this.#settling.delete(arrival.path);
      this.#ready.push(arrival);
    }
  }

  /** The latest first, so that a backlog does not hold up what has just come. */
  take(): Arrival | undefined {
    let arrival = this.#ready.pop();
    while (arrival && !this.isCurrent(arrival)) arrival = this.#ready.pop();
    return arrival;
  }

  /** False where the file has changed since, and so will come round again. */
  isCurrent({ path, stamp }: Arrival): boolean {
    this.notice(path);
    return this.#stamps.get(path) === stamp && !this.#settling.has(path);
  }

  /** Gives a file that did not read its time to be finished. False where it has had that. */
  postpone(arrival: Arrival): boolean {
    if (!this.#mayGrow(arrival)) return false;
    this.#settling.set(arrival.path, { ...arrival, dueAt: arrival.changedAt + this.#patienceMs });
    return true;
  }

  #mayGrow({ changedAt }: Arrival): boolean {
    return Date.now() < changedAt + this.#patienceMs;
  }
}
