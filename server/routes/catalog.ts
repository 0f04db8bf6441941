import { rankingSchema } from "../../src/catalog/ranking.ts";
import { rankUploadSchema, uploadedRowsSchema } from "../../src/catalog/upload-options.ts";
import type { TaskOf } from "../../src/survey/task.ts";
import { jsonText, type Route, runUpload } from "../route.ts";

const RANK_UPLOAD: TaskOf<typeof import("../../src/survey/tasks/rank-upload.ts")> = {
  path: "src/survey/tasks/rank-upload",
};

export default [
  {
    method: "post",
    path: "/v1/catalog/rank",
    summary: "Order a table of candidates for follow-up, with reasons",
    query: rankUploadSchema,
    upload: { parts: { file: "A table of candidates" }, json: rankUploadSchema.extend(uploadedRowsSchema.shape) },
    answer: rankingSchema,
    handle: async (context, services) =>
      jsonText(context, await runUpload(context, services, RANK_UPLOAD, (upload) => upload)),
  },
] satisfies Route[];
