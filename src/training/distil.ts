import { Random } from "../base/random.ts";
import type { Recipe } from "../classifier/recipe.ts";
import { type Fitted, fit, type Job, type OnEpochs } from "./fit.ts";
import { Network } from "./network.ts";
import { initialWeights } from "./optimiser.ts";

/** The student starts from a teacher, so it needs fewer epochs. */
const STUDENT_EPOCH_SHARE = 0.5;
/** Keeps the teachers of neighbouring seeds apart. */
const TEACHER_SEED_STEP = 7919;

/** Trains one network: on the labels, or, where the settings ask for teachers, on an ensemble's answers too. */
export function fitWithTeachers(recipe: Recipe, job: Omit<Job, "network" | "teachers">): Fitted {
  const { settings, seed } = job;
  const network = new Network(settings.architecture, recipe);
  if (settings.teachers === 0) return fit({ ...job, network });

  const studentEpochs = Math.ceil(settings.epochs * STUDENT_EPOCH_SHARE);
  const total = settings.teachers * settings.epochs + studentEpochs;
  const after =
    (networks: number): OnEpochs =>
    (done, _, detail) =>
      job.onProgress?.(networks * settings.epochs + done, total, detail);
  const teachers = Array.from({ length: settings.teachers }, (_, at) =>
    fit({
      ...job,
      network,
      settings: { ...settings, teachers: 0 },
      seed: seed + at * TEACHER_SEED_STEP,
      onProgress: after(at),
    }),
  );
  const student = new Network(settings.architecture, recipe, true);
  const initial = initialWeights(student, new Random(seed));
  initial.set(teachers[0].weights);
  return fit({
    ...job,
    network: student,
    settings: { ...settings, epochs: studentEpochs },
    initial,
    teachers,
    onProgress: after(settings.teachers),
  });
}
