import { renameSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { killAll, startCli, startServer, until } from "../support/background.ts";
import { cli, scratchFolder } from "../support/cli.ts";
import { startRedis } from "../support/redis.ts";
import { manyStars, oneTo, rowsIn, starFile, starsIn, writeTree } from "../support/survey-stars.ts";

const scratch = scratchFolder();
const COUNT = 120;
const many = writeTree(join(scratch, "many"), manyStars(COUNT));
afterAll(killAll);

const startWorker = ({ url }, env = {}) =>
  startCli(["worker", "--queue", url, "--workers", 1, "--stalled-after", 1], env);

test("each star has one result though a worker, Redis and the batch itself are killed", async () => {
  const [folder, out] = [join(scratch, "redis"), join(scratch, "out.jsonl")];
  let redis = await startRedis(folder);
  const args = ["batch", many, "--out", out, "--queue", redis.url];
  const afterMore = (count, from = rowsIn(out).length) => until(() => rowsIn(out).length >= from + count, 5);
  const first = startCli(args);
  const doomed = startWorker(redis);
  await afterMore(5);
  await doomed.stop("SIGKILL");

  await redis.stop("SIGKILL");
  redis = await startRedis(folder, { port: redis.port });
  const worker = startWorker(redis);
  await afterMore(5);
  await first.stop("SIGKILL");

  expect(await startCli(args).ended).toBe(0);
  expect(starsIn(out)).toEqual(oneTo(COUNT));
  expect(await worker.stop()).toBe(0);
  expect(worker.stderr).toContain("stalled");
  await redis.stop();
});

test("a running batch and worker outlast a Redis that comes back empty, and a failed job is tried again", async () => {
  const out = join(scratch, "amnesia.jsonl");
  const redis = await startRedis(join(scratch, "before"));
  const batch = startCli(["batch", join(many, "{?,??}.fits"), "--out", out, "--queue", redis.url]);
  const worker = startWorker(redis);
  await until(() => rowsIn(out).length > 0, 5);
  await redis.stop("SIGKILL");
  const empty = await startRedis(join(scratch, "after"), { port: redis.port });
  expect(await batch.ended).toBe(0);
  expect(starsIn(out)).toEqual(oneTo(99));

  await worker.stop();
  const waiting = startCli(["batch", many, "--out", out, "--queue", redis.url]);
  await until(() => waiting.stderr.includes("No worker is connected"));

  // The storage lags: the worker cannot see the file at first.
  renameSync(join(many, "100.fits"), join(many, "away"));
  const retrying = startWorker(redis);
  await until(() => retrying.stderr.includes("cannot see"));
  renameSync(join(many, "away"), join(many, "100.fits"));
  expect(await waiting.ended).toBe(0);
  expect(starsIn(out)).toEqual(oneTo(COUNT));
  await retrying.stop();
  await empty.stop();
});

test("uploads wait for a worker, and the password is never shown", async () => {
  const env = { EXOVET_QUEUE_PASSWORD: "right-secret" };
  const redis = await startRedis(join(scratch, "uploads"), { password: env.EXOVET_QUEUE_PASSWORD });
  const refused = await cli(["worker", "--queue", redis.url.replace("//", "//:wrong-secret@")]);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/Cannot use Redis.*WRONGPASS/) });
  expect(refused.stderr).not.toContain("secret");

  const server = await startServer(["--workers", 1, "--queue", redis.url], env);
  const submit = (body, query = "") => fetch(`${server.url}/v1/jobs?${query}`, { method: "POST", body });
  const look = async (accepted) => (await fetch(server.url + accepted.headers.get("location"))).json();
  const [good, bad] = [await submit(starFile(1), "radius=2"), await submit("not a star")];
  expect([good.status, (await look(good)).state]).toEqual([202, "waiting"]);
  const worker = startWorker(redis, env);
  await until(async () => (await look(good)).result && (await look(bad)).error);
  expect((await look(good)).result).toMatchObject({
    target: { star: { radiusSun: 2 } },
    candidates: [{ verdict: "planet-candidate" }],
  });
  expect(await look(bad)).toMatchObject({ state: "failed", error: { status: 422 } });
  expect((await fetch(`${server.url}/v1/jobs/meta`)).status).toBe(404);

  await redis.stop();
  expect((await submit(starFile(1))).status).toBe(503);
  expect(await Promise.all([server.stop(), worker.stop()])).toEqual([0, 0]);
});
