const inMicroseconds = (ms: number): number => Math.round(1000 * ms) / 1000;

/** Times the steps of one job. */
export class Stopwatch {
  readonly #startMs = performance.now();
  readonly #laps: Record<string, number> = {};
  #lastMs = this.#startMs;

  /** Gives the time since the last lap to this step. */
  lap(step: string): void {
    const nowMs = performance.now();
    this.#laps[step] = inMicroseconds((this.#laps[step] ?? 0) + nowMs - this.#lastMs);
    this.#lastMs = nowMs;
  }

  timingsMs(): { total: number; [step: string]: number } {
    return { total: inMicroseconds(performance.now() - this.#startMs), ...this.#laps };
  }
}
