import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { ExovetError } from "../../base/errors.ts";
import { packagePath } from "../../base/package.ts";
import { onPath } from "../../formats/bytes.ts";
import { readVersionedJson } from "../../formats/stored.ts";
import { writeWhole } from "../../formats/write.ts";
import { sum } from "../../stats/descriptive.ts";
import { type Clustering, clusteringSchema } from "../cluster/clustering.ts";
import { isPlanetClass } from "../tables/labels.ts";
import { type Forest, packedSize, packForest, unpackForest } from "../trees/forest.ts";
import { featuresOfSet } from "./features.ts";
import { SHIPPED_MODELS } from "./shipped.ts";

const MODEL_VERSION = 1;
const MANIFEST_FILE = "manifest.json";

const treesSchema = z.object({
  features: z.array(z.string()).min(1),
  classes: z.array(z.string()).min(2),
  trees: z.int().positive(),
  nodes: z.int().positive(),
  sha256: z.string(),
});

/** The chance of a planet is the logistic of slope × the trees' log odds of one + offset. */
const calibrationSchema = z.object({ slope: z.number(), offset: z.number() });

const manifestSchema = z.object({
  formatVersion: z.int(),
  clustering: clusteringSchema,
  surrogate: treesSchema,
  disposition: treesSchema.nullable(),
  calibration: calibrationSchema,
  /** The data, settings, seed and held-out figures. Nothing reads it but people. */
  training: z.record(z.string(), z.unknown()),
});

export type Calibration = z.infer<typeof calibrationSchema>;

export interface Classifier {
  features: string[];
  classes: string[];
  forest: Forest;
}

export interface CatalogModel {
  name: string;
  clustering: Clustering;
  /** Tells a row's cluster from its measurements. */
  readonly surrogate: Classifier;
  /** Null where only the surrogate was trained. */
  readonly disposition: Classifier | null;
  calibration: Calibration;
  training: Record<string, unknown>;
}

const hashOf = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");

function readManifest(folder: string): z.infer<typeof manifestSchema> {
  return readVersionedJson(join(folder, MANIFEST_FILE), manifestSchema, MODEL_VERSION, "a catalogue model");
}

/** Refuses a folder whose manifest is anything but a catalogue model's, such as a network's. */
export function checkModelFolder(folder: string): void {
  if (existsSync(join(folder, MANIFEST_FILE))) readManifest(folder);
}

export function saveCatalogModel(model: CatalogModel, folder: string): void {
  checkModelFolder(folder);
  const save = (file: string, { features, classes, forest }: Classifier): z.infer<typeof treesSchema> => {
    const bytes = packForest(forest);
    writeWhole(join(folder, `${file}.trees`), bytes);
    return { features, classes, trees: forest.roots.length, nodes: forest.left.length, sha256: hashOf(bytes) };
  };
  const manifest: z.infer<typeof manifestSchema> = {
    formatVersion: MODEL_VERSION,
    clustering: model.clustering,
    surrogate: save("surrogate", model.surrogate),
    disposition: model.disposition && save("disposition", model.disposition),
    calibration: model.calibration,
    training: model.training,
  };
  writeWhole(join(folder, MANIFEST_FILE), `${JSON.stringify(manifest, null, 2)}\n`);
}

function readModel(folder: string, name: string): CatalogModel {
  const { clustering, surrogate, disposition, calibration, training } = readManifest(folder);
  const lazily = (file: string, entry: z.infer<typeof treesSchema>): (() => Classifier) => {
    const { features, classes } = entry;
    const stranger = features.find((feature) => !featuresOfSet("full", clustering).includes(feature));
    if (stranger)
      throw new ExovetError("input", `${name} uses the feature "${stranger}", which needs a newer exovet-fast.`);
    let classifier: Classifier | undefined;
    return () => {
      if (classifier) return classifier;
      const path = join(folder, `${file}.trees`);
      const bytes = onPath(path, () => readFileSync(path));
      if (bytes.length !== packedSize(entry) || hashOf(bytes) !== entry.sha256) {
        throw new ExovetError("input", `${path} does not match its manifest. Train the model again, or copy it whole.`);
      }
      classifier = { features, classes, forest: unpackForest(bytes, entry, features.length, classes.length) };
      return classifier;
    };
  };
  const [readSurrogate, readDisposition] = [
    lazily("surrogate", surrogate),
    disposition && lazily("disposition", disposition),
  ];
  return {
    ...{ name, clustering, calibration, training },
    get surrogate() {
      return readSurrogate();
    },
    get disposition() {
      return readDisposition?.() ?? null;
    },
  };
}

const shipped = new Map<string, CatalogModel>();

/** "kepler", "tce", "tess", or a folder that `catalog train` wrote. It needs no XGBoost. */
export function loadCatalogModel(name: string): CatalogModel {
  if (!SHIPPED_MODELS.some((known) => known === name)) {
    if (existsSync(name)) return readModel(name, name);
    throw new ExovetError(
      "input",
      `There is no model ${name}. Give a trained model's folder, or ${SHIPPED_MODELS.join(", ")}.`,
    );
  }
  if (!shipped.has(name)) shipped.set(name, readModel(packagePath("models", `catalog-${name}`), name));
  return shipped.get(name) as CatalogModel;
}

export function dispositionOf(model: CatalogModel): Classifier {
  if (model.disposition) return model.disposition;
  throw new ExovetError("input", `${model.name} holds only a surrogate of its clusters. Train it with labels.`);
}

export function planetLogOdds(classes: readonly string[], probabilities: readonly number[]): number {
  const share = (isPlanet: boolean): number =>
    sum(probabilities.filter((_, at) => isPlanetClass(classes[at]) === isPlanet));
  return Math.log((share(true) + 1e-12) / (share(false) + 1e-12));
}

export function calibrated({ slope, offset }: Calibration, logOdds: number): number {
  return 1 / (1 + Math.exp(-slope * logOdds - offset));
}
