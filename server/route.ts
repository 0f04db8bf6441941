import type * as z from "zod";
import type { UploadQueue } from "../src/survey/queue/uploads.ts";
import type { Task } from "../src/survey/task.ts";
import type { Engine } from "../src/survey/tasks/prepare.ts";
import type { Upload } from "../src/survey/upload.ts";
import type { Intake, RequestContext } from "./intake.ts";
import type { Lanes } from "./lanes.ts";
import type { Metrics } from "./metrics.ts";

export interface Services {
  engine: Engine;
  intake: Intake;
  lanes: Lanes;
  metrics: Metrics;
  /** Null without --queue. */
  uploads: UploadQueue | null;
}

/** One operation: its handler, and what the OpenAPI document says of it. */
export interface Route {
  method: "get" | "post";
  /** With parameters in braces, as in /v1/jobs/{id}. */
  path: string;
  summary: string;
  /** Whether it needs no API key. */
  isOpen?: boolean;
  /** Whether `format=html` makes it answer with a page. */
  hasReport?: boolean;
  query?: z.ZodObject;
  /** It takes a raw file, or a form with these file parts (described by name), or else this JSON. */
  upload?: { parts: Record<string, string>; json?: z.ZodType };
  /** JSON of this schema, or another media type. */
  answer: z.ZodType | string;
  status?: 202;
  handle(context: RequestContext, services: Services): Response | Promise<Response>;
}

/** Hands the request to a task in the pool, and gives what the task returns. */
export function runUpload<Input, Output>(
  context: RequestContext,
  { intake, lanes }: Services,
  task: Task<Input, Output>,
  inputFor: (upload: Upload) => NoInfer<Input>,
): Promise<Output> {
  lanes.checkRoom();
  const hangUp = new AbortController();
  const { outgoing } = context.env;
  outgoing.on("close", () => outgoing.writableEnded || hangUp.abort());
  return intake.withUpload(context, (upload, body) => lanes.run(task, inputFor(upload), body, hangUp.signal));
}

/** An answer of JSON that a child has already written out. */
export function jsonText(context: RequestContext, json: string): Response {
  return context.body(json, 200, { "content-type": "application/json" });
}
