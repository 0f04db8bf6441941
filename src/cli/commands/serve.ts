import type { CommandModule } from "yargs";
import { printResult } from "../output.ts";

export default {
  command: "serve",
  describe: "Score over HTTP, with a web page to drop files on",
  async builder(yargs) {
    const { flagsFor } = await import("../flags.ts");
    const { serverSettingsShape } = await import("../../../server/settings.ts");
    return yargs
      .options(flagsFor(serverSettingsShape, "Server:"))
      .example("curl --data-binary @star.fits localhost:8080/v1/score", "Search a star");
  },
  async handler(argv) {
    const { optionsIn } = await import("../flags.ts");
    const { serverSettingsShape } = await import("../../../server/settings.ts");
    const { serve } = await import("../../../server/serve.ts");
    const { stopSignal } = await import("../../survey/stop-signal.ts");
    await serve(optionsIn(argv, serverSettingsShape), stopSignal(), (url) =>
      printResult(argv, { url }, () => `Listening on ${url}`),
    );
  },
} satisfies CommandModule<{ json?: boolean }, { json?: boolean }>;
