import type { TaskOf } from "./task.ts";

const at = (name: string): { path: string } => ({ path: `src/survey/tasks/${name}` });

export const PREPARE: TaskOf<typeof import("./tasks/prepare.ts")> = at("prepare");
export const IDENTIFY: TaskOf<typeof import("./tasks/identify.ts")> = at("identify");
export const SCORE_FILES: TaskOf<typeof import("./tasks/score-files.ts")> = at("score-files");
export const SCORE_UPLOAD: TaskOf<typeof import("./tasks/score-upload.ts")> = at("score-upload");
