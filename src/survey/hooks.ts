/** How a batch is stopped, and how it tells of its progress. */
export interface BatchHooks {
  stop: AbortSignal;
  /** Runs one stage, showing its progress. */
  stage<Result>(
    label: string,
    job: (report: (done: number, total: number) => void) => Promise<Result>,
  ): Promise<Result>;
  note(message: string): void;
}
