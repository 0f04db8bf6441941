import { get } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { childrenOf, killAll, startServer, until } from "../support/background.ts";
import { cli, scratchFolder } from "../support/cli.ts";
import { slowSearch, starFile, writeTree } from "../support/survey-stars.ts";

const folder = scratchFolder();
const [quick, slow] = [starFile(7), slowSearch.file(8)];
afterAll(killAll);

const postQuick = ({ url }, headers = {}) => fetch(`${url}/v1/score`, { method: "POST", body: quick, headers });
const postSlow = ({ url }, signal = undefined) =>
  fetch(`${url}/v1/score?minPeriod=${slowSearch.minPeriod}`, { method: "POST", body: slow, signal });
const untilLongJobs = ({ url }, state, count) =>
  until(async () => (await (await fetch(`${url}/metrics`)).text()).includes(`lane="long",state="${state}"} ${count}`));

test("off loopback it does not start without a key, nor anywhere with a weak key or a bad model", async () => {
  const failureOf = async (args, keys = "") => {
    const { code, stderr } = await cli(["serve", "--port", 0, ...args], { env: { EXOVET_API_KEYS: keys } });
    return `${code} ${stderr}`;
  };
  expect(await failureOf(["--host", "0.0.0.0"])).toMatch(/^1 .*needs an API key/);
  expect(await failureOf([], "short")).toMatch(/^1 .*16 characters/);
  expect(await failureOf(["--model", folder])).toMatch(/^1 .*not a model/);
});

test("keys guard the work and stay out of the log; foreign hosts and origins are refused", async () => {
  const [first, second] = ["first-key-0123456789", "second-key-0123456789"];
  writeTree(folder, { keys: `# ours\r\n${second}\r\n` });
  const args = ["--workers", 1, "--api-key-file", join(folder, "keys"), "--allow-host", "vet.example"];
  const server = await startServer(args, { EXOVET_API_KEYS: first });
  const statusWith = async (headers) => (await postQuick(server, headers)).status;
  expect(await statusWith({})).toBe(401);
  expect(await statusWith({ authorization: `Bearer ${first}x` })).toBe(401);
  expect(await statusWith({ authorization: `Bearer ${first}` })).toBe(200);
  expect(await statusWith({ "x-api-key": second, origin: server.url })).toBe(200);
  for (const origin of ["https://other.example", "null"])
    expect(await statusWith({ "x-api-key": second, origin })).toBe(403);
  const healthAs = (host) =>
    new Promise((resolve) =>
      get(`${server.url}/healthz`, { headers: { host } }, (reply) => resolve(reply.resume().statusCode)),
    );
  expect(await Promise.all(["localhost:1", "vet.example", "other.example"].map(healthAs))).toEqual([200, 200, 403]);
  expect((await fetch(`${server.url}/metrics?key=${first}`)).status).toBe(401);
  expect((await fetch(`${server.url}/${first}`)).status).toBe(404);

  expect(await server.stop()).toBe(0);
  const log = server.stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(log).toContainEqual(expect.objectContaining({ route: "/v1/score", status: 200 }));
  expect(server.stderr).not.toContain("0123456789");
});

test("long jobs leave room for quick ones, are shed past the queue, and end with their clients", async () => {
  const server = await startServer(["--workers", 1, "--max-waiting", 1, "--backend", "cpu"]);
  const client = new AbortController();
  const long = [];
  for (const state of ["running", "waiting"]) {
    long.push(postSlow(server, client.signal).catch((error) => error.name));
    await untilLongJobs(server, state, 1);
  }
  expect((await postQuick(server)).status).toBe(200);
  const shed = await postSlow(server);
  expect([shed.status, shed.headers.get("retry-after")]).toEqual([429, "1"]);

  client.abort();
  expect(await Promise.all(long)).toEqual(["AbortError", "AbortError"]);
  await untilLongJobs(server, "running", 0);

  const burst = await Promise.all(Array.from({ length: 20 }, () => postQuick(server)));
  expect(new Set(burst.map(({ status }) => status))).toEqual(new Set([200, 429]));
  process.kill(childrenOf(server.pid)[0], "SIGKILL");
  expect((await postQuick(server)).status).toBe(200);
  await server.stop();
});

test("a deadline ends the process that overruns it, and SIGTERM waits for the answer", async () => {
  const server = await startServer(["--workers", 1, "--timeout", 2, "--backend", "cpu"]);
  const late = postSlow(server);
  await untilLongJobs(server, "running", 1);
  expect((await late).status).toBe(504);
  await until(() => childrenOf(server.pid).length === 1);

  // Browsers open connections ahead of need, and one must not hold up the shutdown.
  const unused = connect(Number(new URL(server.url).port), "127.0.0.1").on("error", () => {});
  const last = postSlow(server);
  await untilLongJobs(server, "running", 1);
  expect(await server.stop()).toBe(0);
  expect((await last).status).toBe(504);
  unused.destroy();
});
