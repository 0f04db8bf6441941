import { ExovetError } from "../base/errors.ts";
import { parseOptions } from "../base/options.ts";
import { MEASURED_SCALARS, VIEW_SCALARS } from "../classifier/scalars.ts";
import type { Architecture } from "./network.ts";
import { type Settings, settingsSchema } from "./settings.ts";

const namesOf = <Name extends string>(table: Record<Name, unknown>): Name[] => Object.keys(table) as Name[];
const convolutions = (kernel: number, ...widths: number[]) => widths.map((filters) => ({ filters, kernel }));

/** The shipped models' settings. */
const standard: Settings = {
  recipe: {
    global: { bins: 201, channels: ["orbit", "orbitInNoise", "orbitTroughs"] },
    local: { bins: 61, channels: ["transit", "transitSurroundings", "secondary", "secondaryInNoise"] },
    measuredScalars: namesOf(MEASURED_SCALARS),
    viewScalars: namesOf(VIEW_SCALARS),
  },
  architecture: {
    global: { convolutions: convolutions(5, 16, 16, 32), lstms: [24], summary: "attention" },
    local: { convolutions: convolutions(5, 16, 32), lstms: [24], summary: "attention" },
    sharesConvolutions: false,
    bypassesLstms: true,
    poolSize: 3,
    attentionUnits: 16,
    scalarUnits: [96, 64],
    headUnits: [128, 64],
  },
  epochs: 12,
  batchSize: 64,
  learningRate: 4e-3,
  schedule: "cosine",
  l2: 0,
  weightDecay: 0.2,
  lstmDropout: 0.1,
  headDropout: 0.2,
  classBalance: 0,
  reverseShare: 0.5,
  unknownStarShare: 0.2,
  noiseShare: 0.15,
  jitter: 0.15,
  teachers: 3,
};

const paperConvolutions = [...convolutions(3, 16), ...convolutions(5, 128)];

/** The network of "Identifying Exoplanets with Deep Learning: A CNN and RNN Classifier for Kepler DR25…". */
const paper: Settings = {
  recipe: {
    global: { bins: 201, channels: ["orbitZScore"] },
    local: { bins: 61, channels: ["transitZScore"] },
    measuredScalars: [],
    viewScalars: [],
  },
  architecture: {
    global: { convolutions: paperConvolutions, lstms: [128, 128], summary: "mean" },
    local: { convolutions: paperConvolutions, lstms: [64], summary: "attention" },
    sharesConvolutions: true,
    bypassesLstms: false,
    poolSize: 5,
    attentionUnits: 64,
    scalarUnits: [],
    headUnits: [64],
  },
  epochs: 1000,
  batchSize: 64,
  learningRate: 1e-3,
  schedule: "plateau",
  l2: 2e-4,
  weightDecay: 0,
  lstmDropout: 0.2,
  headDropout: 0.5,
  classBalance: 1,
  reverseShare: 0,
  unknownStarShare: 0,
  noiseShare: 0,
  jitter: 0,
  teachers: 0,
};

const changed = (settings: Settings, architecture: Partial<Architecture>): Settings => ({
  ...settings,
  architecture: { ...settings.architecture, ...architecture },
});

const convolutionsOnly: Architecture["global"] = { convolutions: paperConvolutions, lstms: [], summary: "flatten" };
const tinyBranch: Architecture["global"] = { convolutions: convolutions(3, 4, 4), lstms: [4], summary: "attention" };

const PRESETS = {
  standard,
  paper,
  "paper-no-attention": changed(paper, { local: { ...paper.architecture.local, summary: "mean" } }),
  "paper-cnn": changed(paper, { global: convolutionsOnly, local: convolutionsOnly }),
  /** For trying a data set or a command in seconds. */
  tiny: {
    ...changed(standard, {
      global: tinyBranch,
      local: tinyBranch,
      attentionUnits: 4,
      scalarUnits: [16],
      headUnits: [16],
    }),
    epochs: 3,
    teachers: 0,
    learningRate: 1e-2,
  },
} satisfies Record<string, Settings>;

function applyChange(settings: object, change: string): void {
  const [path, text = ""] = change.split(/=(.*)/s);
  const keys = path.split(".");
  let holder = settings as Record<string, unknown>;
  keys.forEach((key, depth) => {
    if (typeof holder !== "object" || !Object.hasOwn(holder, key)) {
      throw new ExovetError("usage", `There is no setting "${path}". docs/models.md lists them.`);
    }
    if (depth < keys.length - 1) holder = holder[key] as Record<string, unknown>;
    else holder[key] = parseValue(text);
  });
}

/** JSON, or a bare word. */
function parseValue(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** A preset with changes such as "learningRate=1e-4" or "architecture.global.lstms=[64]". */
export function chooseSettings(preset: string, changes: readonly string[] = [], epochs?: number): Settings {
  if (!Object.hasOwn(PRESETS, preset)) {
    throw new ExovetError("usage", `There is no preset "${preset}". The presets: ${namesOf(PRESETS).join(", ")}.`);
  }
  // Through JSON, so that parts which a preset uses twice become separate.
  const settings: Settings = JSON.parse(JSON.stringify(PRESETS[preset as keyof typeof PRESETS]));
  for (const change of changes) applyChange(settings, change);
  return parseOptions(settingsSchema, { ...settings, epochs: epochs ?? settings.epochs });
}
