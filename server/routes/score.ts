import { resultSchema } from "../../src/base/result.ts";
import { SCORE_UPLOAD } from "../../src/survey/tasks.ts";
import { uploadedArraysSchema, uploadOptionsSchema } from "../../src/survey/upload-options.ts";
import { jsonText, type Route, runUpload } from "../route.ts";

export const SCORE_REQUEST = {
  query: uploadOptionsSchema,
  upload: { parts: { file: "One star's light curves" }, json: uploadOptionsSchema.extend(uploadedArraysSchema.shape) },
};

export default [
  {
    method: "post",
    path: "/v1/score",
    summary: "Score one star. With no ephemeris, search it",
    ...SCORE_REQUEST,
    answer: resultSchema,
    handle: async (context, services) =>
      jsonText(
        context,
        await runUpload(context, services, SCORE_UPLOAD, (upload) => ({ upload, engine: services.engine })),
      ),
  },
] satisfies Route[];
