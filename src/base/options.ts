import type * as z from "zod";
import { ExovetError } from "./errors.ts";

/** Validates options from any interface, so that the CLI, HTTP and the library refuse the same things in the same words. */
export function parseOptions<Schema extends z.ZodType>(schema: Schema, options: unknown): z.output<Schema> {
  const parsed = schema.safeParse(options);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  throw new ExovetError("usage", problems.join("; "));
}
