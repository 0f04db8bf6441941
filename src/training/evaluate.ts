import { ExovetError } from "../base/errors.ts";
import { DEFAULT_SEED, Random } from "../base/random.ts";
import { attentionByPhase } from "../classifier/classify.ts";
import { BRANCHES, type Branch, prepareInputs } from "../classifier/inputs.ts";
import { loadModel, type Model, type Prediction } from "../classifier/model.ts";
import { mean, median } from "../stats/descriptive.ts";
import { confusionMatrix } from "../stats/metrics.ts";
import { bootstrapIntervals, type Interval } from "../stats/resampling.ts";
import { withNoise } from "./augment.ts";
import { examplesIn } from "./corpus.ts";
import { type Example, LABELS, type Label, readDataset, type Split } from "./dataset.ts";
import { type Figures, figuresOf, forEachTask, type Scored, type Task } from "./figures.ts";

export interface EvaluateOptions {
  dataset: string;
  /** By default the shipped model whose views are like the data set's. */
  model?: string;
  split: Split;
}

/** The rows with a value from `from` up to `below`, which is null for the last band. */
export interface Band {
  from: number;
  below: number | null;
  rows: number;
  planets: number;
  f1: number | null;
}

export interface Evaluation extends Record<Task, Figures> {
  model: string;
  dataset: string;
  split: Split;
  rows: number;
  /** 95% bootstrap intervals, drawing whole stars. */
  intervals: Record<Task, Record<keyof Figures, Interval | null>>;
  /** counts[true label][likeliest label] */
  confusion: { labels: readonly Label[]; counts: number[][] };
  planetF1By: Record<"snr" | "depthPpm" | "magnitude", Band[]>;
  /** With the views' white noise doubled and the SNR halved. */
  doubledNoise: Record<Task, Figures>;
  /** A step's mean weight in transit over that outside it: the median over the rows of each label. */
  attentionInTransit: Record<Branch, Record<Label, number | null>>;
  /** The rows that today's KOI table calls candidates, and the share of them with a planet probability above 0.70. */
  koiCandidates: { rows: number; shareAbove70: number | null };
}

export type Predicted = Scored & Prediction;

export interface Evaluated {
  evaluation: Evaluation;
  rows: Predicted[];
  /** The model's name or folder. */
  model: string;
}

const BAND_EDGES = {
  snr: [0, 7.5, 10, 15, 30, 100],
  depthPpm: [0, 100, 300, 1000, 3000, 10_000],
  magnitude: [0, 9, 11, 13, 14, 15],
};

async function predict(model: Model, examples: Example[]): Promise<Predicted[]> {
  const rows = examples.map(({ views, known }) => prepareInputs(model.manifest.recipe, views, known));
  return (await model.predict(rows)).map((prediction, row) => ({ ...examples[row], ...prediction }));
}

function bands(rows: Scored[], edges: number[], read: (row: Scored) => number | null): Band[] {
  return edges.map((from, band) => {
    const below = edges.at(band + 1) ?? null;
    const inside = rows.filter((row) => {
      const value = read(row);
      return value !== null && value >= from && (below === null || value < below);
    });
    const planets = inside.filter(({ label }) => label === "PC").length;
    return { from, below, rows: inside.length, planets, f1: planets > 0 ? figuresOf(inside, "planet").f1 : null };
  });
}

function attentionRatio(model: Model, rows: Predicted[], branch: Branch): number | null {
  const ratios = rows.flatMap((row) => {
    const attention = attentionByPhase(model.manifest.recipe, row.known, row)[branch];
    if (!attention) return [];
    const { phase, weight } = attention;
    // A step counts as in transit where its stretch of phase touches the transit.
    const reach = (row.known.durationHours / 24 / row.known.periodDays + phase[1] - phase[0]) / 2;
    const meanWeight = (isInside: boolean) => mean(weight.filter((_, at) => Math.abs(phase[at]) < reach === isInside));
    return [meanWeight(true) / meanWeight(false)].filter(Number.isFinite);
  });
  return ratios.length > 0 ? median(ratios) : null;
}

/** Measures a model's ONNX file on one split of a data set. The rows come back too, for drawing. */
export async function evaluate(options: EvaluateOptions): Promise<Evaluated> {
  const dataset = await readDataset(options.dataset);
  const examples = examplesIn(dataset, options.split);
  if (examples.length === 0) {
    throw new ExovetError("input", `${options.dataset} has no rows in the split "${options.split}".`);
  }
  const modelName = options.model ?? (dataset.binning.local ? "tess" : "kepler");
  const model = await loadModel(modelName);
  const rows = await predict(model, examples);
  const random = new Random(DEFAULT_SEED);
  const noisy = await predict(
    model,
    examples.map((example) => withNoise(example, 2, random)),
  );
  const candidates = rows.filter(({ koiDisposition }) => koiDisposition === "CANDIDATE");
  const likeliest = rows.map(({ probabilities }) => probabilities.indexOf(Math.max(...probabilities)));
  const ratiosByLabel = (branch: Branch) =>
    Object.fromEntries(
      LABELS.map((label) => [
        label,
        attentionRatio(
          model,
          rows.filter((row) => row.label === label),
          branch,
        ),
      ]),
    );

  const evaluation: Evaluation = {
    model: model.label,
    dataset: dataset.name,
    split: options.split,
    rows: rows.length,
    ...forEachTask((task) => figuresOf(rows, task)),
    intervals: forEachTask((task) =>
      bootstrapIntervals(
        rows,
        ({ starId }) => starId,
        (drawn) => figuresOf(drawn, task),
      ),
    ),
    confusion: {
      labels: LABELS,
      counts: confusionMatrix(
        rows.map(({ label }) => LABELS.indexOf(label)),
        likeliest,
        LABELS.length,
      ),
    },
    planetF1By: {
      snr: bands(rows, BAND_EDGES.snr, ({ known }) => known.snr),
      depthPpm: bands(rows, BAND_EDGES.depthPpm, ({ known }) => known.depthPpm),
      magnitude: bands(rows, BAND_EDGES.magnitude, ({ magnitude }) => magnitude),
    },
    doubledNoise: forEachTask((task) => figuresOf(noisy, task)),
    attentionInTransit: Object.fromEntries(
      BRANCHES.map((branch) => [branch, ratiosByLabel(branch)]),
    ) as Evaluation["attentionInTransit"],
    koiCandidates: {
      rows: candidates.length,
      shareAbove70:
        candidates.length > 0 ? mean(candidates.map(({ probabilities }) => Number(probabilities[0] > 0.7))) : null,
    },
  };
  return { evaluation, rows, model: modelName };
}
