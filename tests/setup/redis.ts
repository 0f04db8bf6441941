import { findConda, installFromCondaForge } from "../../src/base/conda.ts";
import { installWithApt } from "../support/programs.ts";
import { findRedis } from "../support/redis.ts";

export default function setup() {
  if (findRedis()) return;
  // Debian's package comes second because it also starts a system service.
  if (findConda()) installFromCondaForge("redis", ["redis-server"]);
  else installWithApt("redis-server");
  if (!findRedis()) throw new Error("The tests of the queue need redis-server on the PATH.");
}
