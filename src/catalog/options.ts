import { availableParallelism } from "node:os";
import * as z from "zod";
import { BACKENDS } from "../base/compute.ts";
import { DEFAULT_SEED } from "../base/random.ts";
import { MOST_CLUSTERS, MOST_FEATURES } from "./cluster/kernels.ts";
import { MAPPABLE } from "./tables/quantities.ts";

const seed = z.int32().default(DEFAULT_SEED);
const threads = z.int().min(1).max(1024);
const clusterCount = z.int().min(2).max(MOST_CLUSTERS);
const target = z.enum(["disposition", "surrogate"]).default("disposition");

/** The regimes of the paper, and the count used wherever one is needed and none is given. */
export const USUAL_CLUSTERS = 3;

/** From words such as "period=P_orb". */
export const columnMappingSchema = z
  .array(z.string().regex(/.=./, "write each as QUANTITY=COLUMN"))
  .transform((pairs) => Object.fromEntries(pairs.map((pair) => /^(.*?)=(.*)$/s.exec(pair)?.slice(1) ?? [])))
  .pipe(
    z.partialRecord(z.enum(Object.keys(MAPPABLE) as (keyof typeof MAPPABLE)[]), z.string(), {
      error: `the quantities are ${Object.keys(MAPPABLE).join(", ")}`,
    }),
  );

export const clusterOptionsSchema = z.object({
  k: z.array(clusterCount).min(1).optional(),
  m: z.number().min(1.05).max(10).default(2),
  features: z.array(z.string().min(1)).min(1).max(MOST_FEATURES).optional(),
  restarts: z.int().min(1).max(1000).default(8),
  start: z.enum(["random", "spread"]).default("random"),
  bootstrap: z.int().min(0).max(1000).default(10),
  backend: z.enum(BACKENDS).default("auto"),
  seed,
  threads: threads.default(availableParallelism),
});

export const trainOptionsSchema = z.object({
  target,
  features: z.enum(["paper", "full"]).default("full"),
  k: clusterCount.default(USUAL_CLUSTERS),
  folds: z.int().min(2).max(20).optional(),
  settledOnly: z.boolean().default(false),
  seed,
  // XGBoost's sums, and so its trees, can depend on the thread count.
  threads: threads.default(1),
});

export const explainOptionsSchema = z.object({
  target,
  rows: z.array(z.string()).optional(),
  seed,
  threads: threads.default(availableParallelism),
});

export const rankOptionsSchema = z.object({
  openFirst: z.boolean().default(false),
  threads: threads.default(availableParallelism),
});

export type ClusterOptions = z.input<typeof clusterOptionsSchema>;
export type ClusterSettings = z.output<typeof clusterOptionsSchema>;
export type TrainOptions = z.input<typeof trainOptionsSchema>;
export type TrainSettings = z.output<typeof trainOptionsSchema>;
export type ExplainOptions = z.input<typeof explainOptionsSchema>;
export type RankOptions = z.input<typeof rankOptionsSchema>;
