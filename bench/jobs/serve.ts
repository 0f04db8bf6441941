// The server beside batch on the same sectors and ephemerides, then during long searches and overload.
// Arguments: how many requests, and a star's id to send only its sectors.
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "../../tests/support/background.ts";
import { slowSearch } from "../../tests/support/survey-stars.ts";
import { atRate, call, requestsFor, withClients } from "../support/clients.ts";
import { candidateTableOf, realSectors, surveyOf, timeBatch } from "../support/survey.ts";
import { digits, printTable } from "../support/timing.ts";

async function slowestHealthMs(url: string, during: Promise<unknown>): Promise<number> {
  let [slowestMs, isOver] = [0, false];
  during.finally(() => {
    isOver = true;
  });
  while (!isOver) {
    const { status, ms } = await call(`${url}/healthz`);
    slowestMs = Math.max(slowestMs, status === 200 ? ms : Number.POSITIVE_INFINITY);
    await sleep(50);
  }
  return slowestMs;
}

export default async function ([total = "2000", star = ""]: string[]): Promise<void> {
  const count = Number(total);
  const sectors = (await realSectors()).filter(({ id, ephemeris }) => ephemeris && id.includes(star));
  const batch = await timeBatch(surveyOf(sectors, count), ["--candidates", candidateTableOf(sectors)]);
  const server = await startServer();
  const requests = requestsFor(server.url, sectors);
  const rows = [];
  const measure = async (load: string, run: ReturnType<typeof withClients>): Promise<number> => {
    const healthMs = await slowestHealthMs(server.url, run);
    const { sent, perSecond, medianMs, p99Ms, shed, failed } = await run;
    const times = { "median ms": medianMs, "99% ms": p99Ms, "slowest /healthz ms": healthMs };
    rows.push({
      load,
      sent,
      "scored/s": perSecond,
      "share of batch": perSecond / batch.perSecond,
      ...times,
      shed,
      failed,
    });
    return perSecond;
  };

  const perSecond = await measure("4 clients", withClients(requests, 4, count));
  await measure("40 clients", withClients(requests, 40, count));
  await measure("10 times the rate, for 3 s", atRate(requests, 10 * perSecond, 3));
  await measure("4 clients again", withClients(requests, 4, count / 2));
  const leave = new AbortController();
  const searches = [1, 2].map((tic) =>
    fetch(`${server.url}/v1/score?minPeriod=${slowSearch.minPeriod}`, {
      method: "POST",
      body: slowSearch.file(tic),
      signal: leave.signal,
    }),
  );
  await measure("4 clients and 2 long searches", withClients(requests, 4, count / 4));
  leave.abort();
  const unfinished = (await Promise.allSettled(searches)).filter(({ status }) => status === "rejected").length;
  await server.stop();
  console.log(`${sectors.length} sectors in turn; batch scores ${digits(batch.perSecond)} a second.`);
  console.log(`${unfinished} of the 2 long searches lasted through their row.`);
  printTable(rows);
}
