import { SingleBar } from "cli-progress";
import { printable } from "../base/text.ts";

/** Says that `done` of `total` steps are finished. The total may change as the job goes. */
export type ReportProgress = (done: number, total: number, detail?: string) => void;

const LOG_INTERVAL_MS = 30_000;

/** Runs a job with its progress on stderr: a bar on a terminal, else a line now and then for the log. */
export async function withProgress<Result>(
  label: string,
  job: (report: ReportProgress) => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY) return job(logLines(label));
  const bar = new SingleBar({
    format: `${label} {bar} {value}/{total}, {eta_formatted} left  {detail}`,
    barsize: 24,
    etaBuffer: 200,
    clearOnComplete: true,
    // The default turns line wrapping off, and Ctrl-C would leave it so.
    linewrap: true,
  });
  try {
    return await job((done, total, detail = "") => {
      const payload = { detail: printable(detail) };
      if (!bar.isActive) bar.start(total, done, payload);
      bar.setTotal(total);
      bar.update(done, payload);
    });
  } finally {
    bar.stop();
  }
}

function logLines(label: string): ReportProgress {
  let lastLineAt = performance.now();
  return (done, total, detail = "") => {
    if (performance.now() - lastLineAt < LOG_INTERVAL_MS) return;
    lastLineAt = performance.now();
    process.stderr.write(`${printable(`${label} ${done}/${total} ${detail}`.trimEnd())}\n`);
  };
}
