import * as z from "zod";
import { version } from "../../src/base/package.ts";
import { HttpError } from "../problem.ts";
import type { Route } from "../route.ts";

const statusSchema = z.object({ status: z.literal("ok"), version: z.string() });

export default [
  {
    method: "get",
    path: "/healthz",
    summary: "Whether the server is alive",
    isOpen: true,
    answer: statusSchema,
    handle: (context) => context.json({ status: "ok", version }),
  },
  {
    method: "get",
    path: "/readyz",
    summary: "Whether it would take a job now: 503 while its queue is full or it shuts down",
    isOpen: true,
    answer: statusSchema,
    handle(context, { lanes }) {
      if (!lanes.hasRoom()) throw new HttpError(503, "The queue of jobs is full.");
      return context.json({ status: "ok", version });
    },
  },
  {
    method: "get",
    path: "/metrics",
    summary: "Counters and timings for Prometheus",
    answer: "text/plain",
    handle: async (context, { metrics: { registry } }) =>
      context.body(await registry.metrics(), 200, { "content-type": registry.contentType }),
  },
] satisfies Route[];
