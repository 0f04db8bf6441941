import * as z from "zod";
import { engineShape, queueUrl, seconds, workersShape } from "../src/survey/options.ts";

const megabytes = z.number().positive().max(1000);

export const serverSettingsShape = {
  port: z.number().int().min(0).max(65535).default(8080).describe("The port; 0 takes a free one (default 8080)"),
  host: z.string().min(1).default("127.0.0.1").describe("The address; any but loopback needs an API key"),
  apiKeyFile: z.string().optional().describe("A file of API keys, one a line, beside those in EXOVET_API_KEYS"),
  allowHost: z.array(z.string()).default([]).describe("Host names to accept on loopback, such as a proxy's"),
  ...workersShape,
  maxWaiting: z.number().int().min(0).optional().describe("Jobs that may wait for a core (default: 16 per worker)"),
  timeout: seconds.default(120).describe("Seconds after which a job is stopped (default 120)"),
  maxBodyMb: megabytes.default(128).describe("The largest request (default 128)"),
  maxUnpackedMb: megabytes.default(512).describe("The largest request after decompression (default 512)"),
  queue: queueUrl.optional().describe("Offer /v1/jobs, which workers take from this Redis"),
  ...engineShape,
};

export type ServerSettings = z.output<z.ZodObject<typeof serverSettingsShape>>;
