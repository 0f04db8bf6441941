import { type Logger, pino } from "pino";

export type { Logger };

/** One JSON object a line, on stderr. */
export function createLog(): Logger {
  return pino(
    { timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
    process.stderr,
  );
}
