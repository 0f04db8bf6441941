import * as z from "zod";
import { ExovetError } from "../../src/base/errors.ts";
import { resultSchema } from "../../src/base/result.ts";
import { vetResultSchema } from "../../src/base/vet-result.ts";
import type { UploadQueue } from "../../src/survey/queue/uploads.ts";
import { optionsInFields, type Upload, withoutQuery } from "../../src/survey/upload.ts";
import { busyError } from "../intake.ts";
import { HttpError, problemOf, problemSchema } from "../problem.ts";
import { jsonText, type Route, type Services } from "../route.ts";
import { starRequest } from "./score.ts";

// Redis holds every waiting upload in memory.
const MOST_WAITING = 1000;
const MOST_BODY_MB = 32;

const kindSchema = z.object({
  vet: z.boolean().optional().describe("Do as /v1/vet does, and take its options and parts; in the query only"),
});

const jobSchema = z.object({
  id: z.uuid(),
  state: z.enum(["waiting", "running", "completed", "failed"]),
  result: z.union([vetResultSchema, resultSchema]).optional(),
  error: problemSchema.optional(),
});

function queueOf({ uploads }: Services): UploadQueue {
  if (uploads) return uploads;
  throw new HttpError(501, "This server has no queue of jobs. Post to /v1/score, or start it with --queue.");
}

export default [
  {
    method: "post",
    path: "/v1/jobs",
    summary: "Leave a star for a worker, and come back for the result",
    ...starRequest(true, kindSchema),
    answer: jobSchema.pick({ id: true, state: true }),
    status: 202,
    async handle(context, services) {
      const { intake, engine } = services;
      const queue = queueOf(services);
      if ((await queue.waiting()) >= MOST_WAITING) throw busyError();
      const isVet = optionsInFields(kindSchema, context.req.query()).vet ?? false;
      const add = (upload: Upload, body: Buffer[]): Promise<string> =>
        queue.add({ upload: withoutQuery(upload, "vet"), engine, isVet }, body);
      const id = await intake.withUpload(context, add, MOST_BODY_MB);
      return context.json({ id, state: "waiting" }, 202, { location: `/v1/jobs/${id}` });
    },
  },
  {
    method: "get",
    path: "/v1/jobs/{id}",
    summary: "A job's state and, for a day after it ends, its result",
    answer: jobSchema,
    async handle(context, services) {
      const queue = queueOf(services);
      const id = jobSchema.shape.id.safeParse(context.req.param("id")).data;
      const found = id && (await queue.look(id));
      if (!found) throw new HttpError(404, "There is no such job. A finished one is kept for a day.");
      if (typeof found === "string") return context.json({ id, state: found });
      if ("json" in found) return jsonText(context, `{"id":"${id}","state":"completed","result":${found.json}}`);
      return context.json({ id, state: "failed", error: problemOf(new ExovetError(found.kind, found.message)) });
    },
  },
] satisfies Route[];
