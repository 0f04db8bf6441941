import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Backend } from "../base/compute.ts";
import { ExovetError } from "../base/errors.ts";
import { packagePath } from "../base/package.ts";
import { onPath } from "../formats/bytes.ts";
import { readVersionedJson } from "../formats/stored.ts";
import { softmax } from "../stats/metrics.ts";
import { BRANCHES, type Branch, type Inputs, inputShapes, joinRows } from "./inputs.ts";
import { MANIFEST_FILE, type Manifest, MODEL_FORMAT_VERSION, manifestSchema, NETWORK_FILE } from "./manifest.ts";
import { openSession, type Provider } from "./runtime.ts";

export const SHIPPED_MODELS = ["kepler", "tess"];

export interface Prediction {
  /** Calibrated: planet, astrophysical false positive, false alarm. */
  probabilities: number[];
  /** How far separately trained networks are expected to differ on the planet probability, as a standard deviation. */
  uncertainty?: number;
  /** For each branch with attention, the weights of evenly spaced steps from its first bin to its last. */
  attention: Partial<Record<Branch, number[]>>;
}

export interface Model {
  manifest: Manifest;
  /** For provenance, such as "tess 3f9a12c4". */
  label: string;
  /** What really runs the network. */
  provider: Provider;
  predict(rows: Inputs[]): Promise<Prediction[]>;
}

/** Bounds the memory of a run, and is past the size where batching gains. */
const BATCH_ROWS = 64;

export const sha256 = (bytes: NodeJS.ArrayBufferView | string): string =>
  createHash("sha256").update(bytes).digest("hex");

export function calibrated(logits: ArrayLike<number>, { temperature, bias }: Manifest["calibration"]): number[] {
  return softmax(bias.map((shift, at) => logits[at] / temperature + shift));
}

/** A distilled network has a fourth output, the logit of its teachers' disagreement. */
export const spreadOf = (output: number): number => 1 / (1 + Math.exp(-output));

function folderOf(nameOrFolder: string): string {
  return SHIPPED_MODELS.includes(nameOrFolder) ? packagePath("models", nameOrFolder) : resolve(nameOrFolder);
}

export function readModelFiles(nameOrFolder: string): { manifest: Manifest; network: Buffer } {
  const folder = folderOf(nameOrFolder);
  if (!existsSync(join(folder, MANIFEST_FILE))) {
    const choices = `${SHIPPED_MODELS.join(", ")} or a folder that \`train\` wrote`;
    throw new ExovetError("input", `${folder} holds no ${MANIFEST_FILE}, so it is not a model. Give ${choices}.`);
  }
  const manifest = readVersionedJson(
    join(folder, MANIFEST_FILE),
    manifestSchema,
    MODEL_FORMAT_VERSION,
    "a model's manifest",
  );
  const path = join(folder, NETWORK_FILE);
  const network = onPath(path, () => readFileSync(path));
  if (sha256(network) !== manifest.sha256) {
    throw new ExovetError("input", `${path} is not the file that its manifest describes: it is damaged or replaced.`);
  }
  return { manifest, network };
}

async function openModel(folder: string, backend: Backend): Promise<Model> {
  const { manifest, network } = readModelFiles(folder);
  const session = await openSession(network, backend);

  async function predictBatch(rows: Inputs[]): Promise<Prediction[]> {
    const joined = joinRows(rows);
    const feeds = inputShapes(manifest.recipe).map(([name, shape]) => [
      name,
      { data: joined[name], dims: [rows.length, ...shape] },
    ]);
    const outputs = await session.run(Object.fromEntries(feeds));
    const width = outputs.logits.length / rows.length;
    return rows.map((_, row) => {
      const attention: Prediction["attention"] = {};
      for (const branch of BRANCHES) {
        const weights = outputs[`${branch}Attention`];
        if (!weights) continue;
        attention[branch] = [];
        for (let at = row; at < weights.length; at += rows.length) attention[branch].push(weights[at]);
      }
      const logits = outputs.logits.subarray(width * row, width * (row + 1));
      const uncertainty = width > 3 ? spreadOf(logits[3]) : undefined;
      return { probabilities: calibrated(logits, manifest.calibration), uncertainty, attention };
    });
  }

  return {
    manifest,
    label: `${manifest.name} ${manifest.sha256.slice(0, 8)}`,
    provider: session.provider,
    async predict(rows) {
      const predictions: Prediction[] = [];
      for (let first = 0; first < rows.length; first += BATCH_ROWS) {
        predictions.push(...(await predictBatch(rows.slice(first, first + BATCH_ROWS))));
      }
      return predictions;
    },
  };
}

const loaded = new Map<string, Promise<Model>>();

/** Takes "kepler", "tess" or a folder that `train` wrote. A model is opened once per process. */
export function loadModel(nameOrFolder: string, backend: Backend = "auto"): Promise<Model> {
  const folder = folderOf(nameOrFolder);
  const key = `${backend} ${folder}`;
  let model = loaded.get(key);
  if (!model) {
    model = openModel(folder, backend);
    loaded.set(key, model);
    model.catch(() => loaded.delete(key));
  }
  return model;
}
