import { availableParallelism } from "node:os";
import * as z from "zod";
import type { ReadOptions } from "../lightcurve/read-options.ts";
import { localOptionsShape } from "../pipeline/options.ts";
import type { VetOptions } from "../pipeline/vet-options.ts";

export const seconds = z.number().positive().max(1e6);

export const engineShape = { model: localOptionsShape.model, backend: localOptionsShape.backend };

export const workersShape = {
  workers: z
    .number()
    .int()
    .min(1)
    .max(1024)
    .default(availableParallelism())
    .describe("How many stars to score at once (default: one per core)"),
};

export const queueUrl = z
  .string({ error: "give the address of a Redis" })
  .regex(/^rediss?:\/\/./, "expected an address such as redis://HOST:6379");

/** What `batch` and `watch` share, beside the options of `score`. */
const surveyShape = {
  out: z.string({ error: "name a file for the results, with --out" }).describe("The results, one JSON line per star"),
  overwrite: z.boolean().optional().describe("Start afresh, though --out holds results"),
  vet: z.boolean().optional().describe("Add the deep tests and the false-positive probability"),
  ...workersShape,
  timeout: seconds.default(600).describe("Seconds after which a star is given up (default 600)"),
};

const shard = z
  .string()
  .regex(/^\d+\/[1-9]\d*$/, "expected i/n, such as 3/16")
  .transform((text) => ({ index: Number.parseInt(text, 10), count: Number(text.split("/")[1]) }))
  .refine(({ index, count }) => index <= count, "i must not be above n");

export const batchShape = {
  ...surveyShape,
  list: z.string().optional().describe("A file of paths, one a line; - is standard input"),
  eachFile: z.boolean().optional().describe("Score each file alone, not with its star's others"),
  shard: shard.optional().describe("Do one part in n of the stars: i/n, with i from 1 to n or from 0 to n-1"),
  ranking: z.string().optional().describe("The ranked table, .csv or .parquet (default: a CSV beside --out)"),
  newOnly: z.boolean().optional().describe("Leave what --known lists, and its harmonics, out of the ranking"),
  report: z.string().optional().describe("A folder for the planet candidates' HTML reports, and their index"),
  reportTop: z
    .number()
    .int()
    .min(1)
    .default(500)
    .describe("How many of the best candidates get a report (default 500)"),
  queue: queueUrl.optional().describe("Hand the stars to workers through this Redis"),
};

export const watchShape = {
  ...surveyShape,
  out: z.string().default("watch.jsonl").describe("The results, one JSON line per file (default watch.jsonl)"),
  patience: seconds.default(10).describe("Seconds that a file may stand still and yet be unfinished (default 10)"),
};

export const workerShape = {
  queue: queueUrl.describe("The Redis to take jobs from; its password may be in EXOVET_QUEUE_PASSWORD"),
  ...workersShape,
  backend: engineShape.backend,
  stalledAfter: seconds
    .default(30)
    .describe("Seconds of silence after which a worker's jobs go to another (default 30)"),
};

export type SurveyOptions = z.output<z.ZodObject<typeof surveyShape>> & {
  eachFile?: boolean;
  ranking?: string;
  list?: string;
  read: ReadOptions;
  score: VetOptions & { candidates?: string; stars?: string };
};

export type BatchOptions = SurveyOptions & z.output<z.ZodObject<typeof batchShape>>;
export type WatchOptions = SurveyOptions & z.output<z.ZodObject<typeof watchShape>>;
export type WorkerOptions = z.output<z.ZodObject<typeof workerShape>>;
