import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { ExovetError, messageOf } from "../src/base/errors.ts";
import type { App } from "./app.ts";

/** `drain` takes no more connections, waits at most so long for the requests in hand, then closes the rest. */
export function httpServerFor(app: App): { server: Server; drain(seconds: number): Promise<void> } {
  // Cutting a refused upload short would hide the refusal from a client that reads only once it has sent everything.
  const answer = getRequestListener(app.fetch, { autoCleanupIncoming: false });
  let inHand = 0;
  const listener: RequestListener = (request, response) => {
    inHand++;
    response.on("close", () => inHand--);
    void answer(request, response);
  };
  // A client that asks before sending its body hears of a refusal without sending it.
  const server = createServer({ keepAliveTimeout: 65_000 }, listener).on("checkContinue", listener);
  return {
    server,
    async drain(seconds) {
      server.close();
      for (const end = Date.now() + 1000 * seconds; inHand > 0 && Date.now() < end; ) await sleep(20);
      server.closeAllConnections();
    },
  };
}

export async function listen(server: Server, host: string, port: number): Promise<string> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (cause) {
    const isTaken = (cause as NodeJS.ErrnoException).code === "EADDRINUSE";
    const reason = isTaken ? "the port is in use. Choose another with --port" : messageOf(cause);
    throw new ExovetError("environment", `Cannot listen on ${host}:${port}: ${reason}.`, { cause });
  }
  return `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}
