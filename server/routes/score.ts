import { resultSchema } from "../../src/base/result.ts";
import type { TaskOf } from "../../src/survey/task.ts";
import { uploadedArraysSchema, uploadOptionsSchema } from "../../src/survey/upload-options.ts";
import { jsonText, type Route, runUpload } from "../route.ts";

const SCORE_UPLOAD: TaskOf<typeof import("../../src/survey/tasks/score-upload.ts")> = {
  path: "src/survey/tasks/score-upload",
};

export default [
  {
    method: "post",
    path: "/v1/score",
    summary: "Score one star. With no ephemeris, search it",
    query: uploadOptionsSchema,
    upload: {
      parts: { file: "One star's light curves" },
      json: uploadOptionsSchema.extend(uploadedArraysSchema.shape),
    },
    answer: resultSchema,
    handle: async (context, services) =>
      jsonText(
        context,
        await runUpload(context, services, SCORE_UPLOAD, (upload) => ({ upload, engine: services.engine })),
      ),
  },
] satisfies Route[];
