import { ExovetError } from "../src/base/errors.ts";
import { createLog } from "../src/survey/log.ts";
import { portableModel } from "../src/survey/models.ts";
import { whenAborted } from "../src/survey/stop-signal.ts";
import { isLoopback, readApiKeys } from "./access.ts";
import { createApp } from "./app.ts";
import { httpServerFor, listen } from "./http-server.ts";
import { Intake } from "./intake.ts";
import { Lanes } from "./lanes.ts";
import { createMetrics } from "./metrics.ts";
import type { ServerSettings } from "./settings.ts";

/** Serves until `stop` aborts, then finishes the requests in hand. */
export async function serve(
  settings: ServerSettings,
  stop: AbortSignal,
  onListening: (url: string) => unknown,
): Promise<void> {
  const { host, port, model, backend, workers, timeout, queue } = settings;
  const keys = readApiKeys(settings.apiKeyFile);
  if (keys.length === 0 && !isLoopback(host)) {
    const advice = "Set EXOVET_API_KEYS, or give --api-key-file.";
    throw new ExovetError(
      "environment",
      `Other machines could reach ${host}, so the server needs an API key. ${advice}`,
    );
  }
  const log = createLog();
  const uploads = queue
    ? await (await import("../src/survey/queue/uploads.ts")).openUploadQueue(queue, timeout, model)
    : null;
  const lanes = new Lanes(settings);
  try {
    const services = {
      engine: { model: portableModel(model), backend },
      intake: new Intake(settings),
      lanes,
      metrics: createMetrics(lanes),
      uploads,
    };
    const { server, drain } = httpServerFor(createApp({ settings, keys, services, log, stop }));
    await lanes.quick.fill();
    const url = await listen(server, host, port);
    log.info({ url, workers, needsKey: keys.length > 0 }, "listening");
    await onListening(url);

    await whenAborted(stop);
    log.info("draining");
    await drain(timeout + 1);
    log.info("stopped");
  } finally {
    lanes.close();
    await uploads?.close();
  }
}
