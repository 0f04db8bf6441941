import { readFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { quantiles } from "../../src/stats/descriptive.ts";
import type { Sector } from "./survey.ts";

const agent = new Agent({ keepAlive: true });

/** It shares the cores with the server, and costs far less than `fetch`. The status is 0 for a broken connection. */
export function call(url: string, body?: Buffer): Promise<{ status: number; ms: number }> {
  const startMs = performance.now();
  return new Promise((resolve) => {
    const finish = (status: number): void => resolve({ status, ms: performance.now() - startMs });
    request(url, { agent, method: body ? "POST" : "GET" }, (reply) =>
      reply.resume().on("end", () => finish(reply.statusCode)),
    )
      .on("error", () => finish(0))
      .end(body);
  });
}

export function requestsFor(url: string, sectors: Sector[]): [url: string, body: Buffer][] {
  return sectors.map(({ path, ephemeris }) => [
    `${url}/v1/score?${new URLSearchParams(ephemeris)}`,
    readFileSync(path),
  ]);
}

function tally(answers: { status: number; ms: number }[], startMs: number) {
  const times = answers.filter(({ status }) => status === 200).map(({ ms }) => ms);
  const [medianMs, p99Ms] = quantiles(times, [0.5, 0.99]);
  const shed = answers.filter(({ status }) => status === 429).length;
  const perSecond = (1000 * times.length) / (performance.now() - startMs);
  return { sent: answers.length, perSecond, medianMs, p99Ms, shed, failed: answers.length - times.length - shed };
}

/** Each client sends its next request as soon as it has an answer, until `count` are sent. */
export async function withClients(requests: [string, Buffer][], clients: number, count: number) {
  const startMs = performance.now();
  const answers = [];
  let sent = 0;
  const client = async (): Promise<void> => {
    while (sent < count) answers.push(await call(...requests[sent++ % requests.length]));
  };
  await Promise.all(Array.from({ length: clients }, client));
  return tally(answers, startMs);
}

/** Requests leave at a set rate, whether or not the earlier ones are answered, on at most `MOST_OPEN` connections. */
export async function atRate(requests: [string, Buffer][], perSecond: number, seconds: number) {
  const MOST_OPEN = 500;
  const startMs = performance.now();
  const answers = [];
  let open = 0;
  for (let ms = 0; ms < 1000 * seconds; await sleep(2), ms = performance.now() - startMs) {
    for (; answers.length < (perSecond * ms) / 1000 && open < MOST_OPEN; open++) {
      answers.push(call(...requests[answers.length % requests.length]).finally(() => open--));
    }
  }
  return tally(await Promise.all(answers), startMs);
}
