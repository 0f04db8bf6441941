// A blind batch through a Redis and a worker on this machine, beside the same batch without them.
import { startCli, until } from "../../tests/support/background.ts";
import { startRedis } from "../../tests/support/redis.ts";
import { temporaryFolder } from "../support/stars.ts";
import { realSectors, surveyOf, timeBatch } from "../support/survey.ts";
import { printTable } from "../support/timing.ts";

export default async function ([count = "1500"]: string[]): Promise<void> {
  const folder = surveyOf(await realSectors(), Number(count));
  const local = await timeBatch(folder);
  const redis = await startRedis(temporaryFolder());
  const worker = startCli(["worker", "--queue", redis.url]);
  await until(() => worker.stderr.includes("ready"));
  const queued = await timeBatch(folder, ["--queue", redis.url]);
  await worker.stop();
  await redis.stop();
  printTable([{ stars: queued.stars, "stars/s, local": local.perSecond, "stars/s, through Redis": queued.perSecond }]);
}
