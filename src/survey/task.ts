import type { ErrorKind } from "../base/errors.ts";

/** What a task gets beside its input. */
export interface TaskContext {
  body: Buffer;
  /** Call it before work of seconds. Where the job has a time slice, it stops here, to be run again without one. */
  expectLongWork(): void;
}

/** A module whose default export runs in a child process. Its input and output must be plain data. */
export interface Task<Input, Output> {
  /** The module's path in the package, without its ending. */
  path: string;
  /** Only carries the types. */
  run?: (input: Input, context: TaskContext) => Promise<Output>;
}

export type TaskOf<Module> = Module extends { default: (input: infer Input, context: TaskContext) => infer Output }
  ? Task<Input, Awaited<Output>>
  : never;

/** The job needs more time than its slice. */
export class SliceError extends Error {}

/** The body follows on the child's standard input, which spares three copies of it. */
export interface Order {
  path: string;
  input: unknown;
  bodyBytes: number;
  hasSlice: boolean;
}

export type Reply = { output: unknown } | { failure: ErrorKind | "slice" | "fault"; message: string; stack?: string };
