import { ExovetError } from "../base/errors.ts";

const SIGNALS = ["SIGINT", "SIGTERM"];

/** Aborts at the first Ctrl-C or SIGTERM, so that the work in hand can finish. A second one ends the process. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  const stop = (): void => {
    for (const name of SIGNALS) process.off(name, stop);
    controller.abort(new ExovetError("environment", "Stopped. The same command goes on from here."));
  };
  for (const name of SIGNALS) process.on(name, stop);
  return controller.signal;
}

export function whenAborted(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener("abort", () => resolve())));
}
