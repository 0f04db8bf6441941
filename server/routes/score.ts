import * as z from "zod";
import { parseOptions } from "../../src/base/options.ts";
import { resultSchema } from "../../src/base/result.ts";
import { vetResultSchema } from "../../src/base/vet-result.ts";
import { SCORE_UPLOAD } from "../../src/survey/tasks.ts";
import { withoutQuery } from "../../src/survey/upload.ts";
import {
  SCORE_PARTS,
  uploadedArraysSchema,
  uploadOptionsSchema,
  VET_PARTS,
  vetUploadOptionsSchema,
} from "../../src/survey/upload-options.ts";
import { jsonText, type Route, runUpload } from "../route.ts";

const formatSchema = z.object({
  format: z.enum(["json", "html"]).optional().describe("html answers with the report, as one page; in the query only"),
});

/** How a request for one star is described. `extra` holds the options that the route itself reads. */
export function starRequest(isVet: boolean, extra: z.ZodObject): Pick<Route, "query" | "upload"> {
  const options: z.ZodObject = isVet ? vetUploadOptionsSchema : uploadOptionsSchema;
  return {
    query: options.extend(extra.shape),
    upload: { parts: isVet ? VET_PARTS : SCORE_PARTS, json: options.extend(uploadedArraysSchema.shape) },
  };
}

function starRoute(isVet: boolean): Omit<Route, "path" | "summary"> {
  return {
    method: "post",
    ...starRequest(isVet, formatSchema),
    answer: isVet ? vetResultSchema : resultSchema,
    hasReport: true,
    async handle(context, services) {
      const isReport = parseOptions(formatSchema, { format: context.req.query("format") }).format === "html";
      const job = { engine: services.engine, isVet, isReport };
      const text = await runUpload(context, services, SCORE_UPLOAD, (upload) => ({
        ...job,
        upload: withoutQuery(upload, "format"),
      }));
      return isReport ? context.html(text) : jsonText(context, text);
    },
  };
}

export default [
  { path: "/v1/score", summary: "Score one star. With no ephemeris, search it", ...starRoute(false) },
  {
    path: "/v1/vet",
    summary: "Score one star, then test it in depth and give the false-positive probability",
    ...starRoute(true),
  },
] satisfies Route[];
