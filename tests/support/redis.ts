import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { createServer } from "node:net";
import { cachePath } from "../../src/base/package.ts";
import { startProgram, until } from "./background.ts";
import { findProgram } from "./programs.ts";

export const findRedis = () => findProgram(["redis-server"], [cachePath("redis", "bin")]);

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A Redis of the caller's own, with its append-only file in `folder`. Give an earlier one's port to restart it. */
export async function startRedis(folder, { port = undefined, password = "" } = {}) {
  port ??= await freePort();
  mkdirSync(folder, { recursive: true });
  const settings = { port, bind: "127.0.0.1", dir: folder, appendonly: "yes", save: "", requirepass: password };
  const redis = startProgram(
    findRedis(),
    Object.entries(settings).flatMap(([name, value]) => [`--${name}`, value]),
  );
  await until(() => redis.hasEnded || redis.stdout.includes("Ready to accept"));
  if (redis.hasEnded) throw new Error(redis.stdout + redis.stderr);
  return Object.assign(redis, { port, url: `redis://127.0.0.1:${port}` });
}
