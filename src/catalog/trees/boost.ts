import type { Forest } from "./forest.ts";
import { loadXGBoost } from "./xgboost-library.ts";

export interface BoostingJob {
  /** [features][rows] */
  rows: Float32Array;
  labels: readonly number[];
  weights: readonly number[];
  classes: number;
  rounds: number;
  /** XGBoost's own, by its names. */
  parameters: Record<string, number>;
  onRound?: () => void;
}

interface XGBoostTree {
  left_children: number[];
  right_children: number[];
  split_indices: number[];
  split_conditions: number[];
  default_left: number[];
  sum_hessian: number[];
}

/** Lends `use` an XGBoost matrix of rows stored as [features][rows]. */
export function withMatrix<Result>(rows: Float32Array, count: number, use: (matrix: unknown) => Result): Result {
  const { call } = loadXGBoost();
  const features = rows.length / count;
  const byRow = rows.map((_, at) => rows[(at % features) * count + Math.floor(at / features)]);
  const matrix = [null];
  call("XGDMatrixCreateFromMat", byRow, count, features, Number.NaN, matrix);
  try {
    return use(matrix[0]);
  } finally {
    call("XGDMatrixFree", matrix[0]);
  }
}

/** Trains softmax trees, and lends `use` the booster. */
export function withBooster<Result>(job: BoostingJob, use: (booster: unknown) => Result): Result {
  const { call } = loadXGBoost();
  return withMatrix(job.rows, job.labels.length, (matrix) => {
    call("XGDMatrixSetFloatInfo", matrix, "label", Float32Array.from(job.labels), job.labels.length);
    call("XGDMatrixSetFloatInfo", matrix, "weight", Float32Array.from(job.weights), job.weights.length);
    const booster = [null];
    call("XGBoosterCreate", [matrix], 1, booster);
    try {
      // With no base score, a margin is the sum of the trees and nothing else.
      const fixed = { objective: "multi:softprob", num_class: job.classes, tree_method: "hist", base_score: 0 };
      for (const [name, value] of Object.entries({ ...fixed, ...job.parameters })) {
        call("XGBoosterSetParam", booster[0], name, String(value));
      }
      for (let round = 0; round < job.rounds; round++) {
        call("XGBoosterUpdateOneIter", booster[0], round, matrix);
        job.onRound?.();
      }
      return use(booster[0]);
    } finally {
      call("XGBoosterFree", booster[0]);
    }
  });
}

export function forestOf(booster: unknown): Forest {
  const { call, bytesAt } = loadXGBoost();
  const [length, pointer] = [[0], [null]];
  call("XGBoosterSaveModelToBuffer", booster, '{"format": "json"}', length, pointer);
  const { learner } = JSON.parse(bytesAt(pointer[0], Number(length[0])).toString());
  const roots: number[] = [];
  const nodes: { tree: XGBoostTree; id: number; left: number }[] = [];
  for (const tree of learner.gradient_booster.model.trees as XGBoostTree[]) {
    roots.push(nodes.push({ tree, id: 0, left: 0 }) - 1);
    for (let at = nodes.length - 1; at < nodes.length; at++) {
      const { id } = nodes[at];
      if (tree.left_children[id] < 0) continue;
      nodes[at].left = nodes.length;
      nodes.push({ tree, id: tree.left_children[id], left: 0 }, { tree, id: tree.right_children[id], left: 0 });
    }
  }
  return {
    features: Number(learner.learner_model_param.num_feature),
    outputs: Number(learner.learner_model_param.num_class),
    roots: Int32Array.from(roots),
    left: Int32Array.from(nodes, ({ left }) => left),
    value: Float32Array.from(nodes, ({ tree, id }) => tree.split_conditions[id]),
    // A tree that never split can have no weight at all.
    cover: Float32Array.from(nodes, ({ tree, id }) => Math.max(tree.sum_hessian[id], 1e-16)),
    feature: Uint8Array.from(nodes, ({ tree, id, left }) => (left ? tree.split_indices[id] : 0)),
    missingLeft: Uint8Array.from(nodes, ({ tree, id }) => tree.default_left[id]),
  };
}

export function boostForest(job: BoostingJob): Forest {
  return withBooster(job, forestOf);
}
