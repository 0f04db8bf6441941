import { STATUS_CODES } from "node:http";
import * as z from "zod";
import { type ErrorKind, ExovetError } from "../src/base/errors.ts";

export const problemSchema = z
  .object({ type: z.string(), title: z.string(), status: z.number(), detail: z.string() })
  .describe("An RFC 9457 problem document");

export type Problem = z.infer<typeof problemSchema>;

/** A refusal that is the server's own, not the library's. */
export class HttpError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

const STATUS_OF_KIND: Record<ErrorKind, number> = { usage: 400, input: 422, limit: 413, environment: 503 };

export function problemOf(error: unknown): Problem {
  const [status, detail] =
    error instanceof HttpError
      ? [error.status, error.message]
      : error instanceof ExovetError
        ? [STATUS_OF_KIND[error.kind], error.message]
        : [500, "The server failed on this request. Its log has the cause."];
  return { type: "about:blank", title: STATUS_CODES[status] ?? "Error", status, detail };
}

export function problemResponse(problem: Problem): Response {
  const { status } = problem;
  const headers = {
    "content-type": "application/problem+json",
    ...((status === 429 || status === 503) && { "retry-after": "1" }),
    ...(status === 401 && { "www-authenticate": "Bearer" }),
  };
  return new Response(JSON.stringify(problem), { status, headers });
}
