import type { CommandModule } from "yargs";
import { printResult } from "../output.ts";

export default {
  command: "worker",
  describe: "Score the stars that batch --queue and serve --queue hand out",
  async builder(yargs) {
    const { flagsFor } = await import("../flags.ts");
    return yargs.options(flagsFor((await import("../../survey/options.ts")).workerShape, "Worker:"));
  },
  async handler(argv) {
    const { optionsIn } = await import("../flags.ts");
    const options = optionsIn(argv, (await import("../../survey/options.ts")).workerShape);
    const { work } = await import("../../survey/queue/worker.ts");
    const { stopSignal } = await import("../../survey/stop-signal.ts");
    const counts = await work(options, stopSignal());
    await printResult(argv, counts, () => `Stopped. Jobs completed: ${counts.completed}.`);
  },
} satisfies CommandModule<{ json?: boolean }, { json?: boolean }>;
