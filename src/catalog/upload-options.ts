import * as z from "zod";
import { SHIPPED_MODELS } from "./model/shipped.ts";

/** A request can name a shipped model, and never a folder. */
export const rankUploadSchema = z.strictObject({
  model: z.enum(SHIPPED_MODELS).optional().describe("By default, the one that suits the table"),
  openFirst: z.boolean().optional().describe("Put confirmed planets and known false positives after the rest"),
  columns: z.string().optional().describe("Your own column names, such as period=P_orb,depth=dip_ppt"),
});

export const uploadedRowsSchema = z.object({
  rows: z.array(z.record(z.string(), z.unknown())).describe("An object for each signal, or whole results of /v1/score"),
});
