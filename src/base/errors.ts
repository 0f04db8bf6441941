/**
 * - `usage`: options that are wrong whatever the data (exit 2, HTTP 400).
 * - `input`: a file or value that cannot be used (exit 1, HTTP 422).
 * - `limit`: input past a documented limit (exit 1, HTTP 413).
 * - `environment`: a missing part or a failing service (exit 1, HTTP 503).
 */
export type ErrorKind = "usage" | "input" | "limit" | "environment";

/** Every expected failure. The message names the file, the cause and what to do. */
export class ExovetError extends Error {
  override readonly name = "ExovetError";
  readonly kind: ErrorKind;

  constructor(kind: ErrorKind, message: string, options?: ErrorOptions) {
    super(message, options);
    this.kind = kind;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
