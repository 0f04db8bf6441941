// Memory, summed over processes, as a batch grows and as a server ages. The argument picks one: batch or serve.
import { startServer } from "../../tests/support/background.ts";
import { requestsFor, withClients } from "../support/clients.ts";
import { realSectors, residentMb, type Sector, surveyOf, timeBatch } from "../support/survey.ts";
import { printTable } from "../support/timing.ts";

async function batchMemory(sectors: Sector[]): Promise<void> {
  const rows = [];
  for (const count of [1000, 10_000]) {
    const { stars, peakMb } = await timeBatch(surveyOf(sectors, count), ["--workers", 2]);
    rows.push({ stars, "peak MB": peakMb });
  }
  printTable(rows);
}

async function serverMemory(sectors: Sector[]): Promise<void> {
  const server = await startServer(["--workers", 2]);
  const requests = requestsFor(
    server.url,
    sectors.filter(({ ephemeris }) => ephemeris),
  );
  const rows = [];
  for (let sent = 2000; sent <= 20_000; sent += 2000) {
    let peakMb = 0;
    const sampler = setInterval(() => {
      peakMb = Math.max(peakMb, residentMb(server.pid));
    }, 200);
    const { shed, failed } = await withClients(requests, 4, 2000);
    clearInterval(sampler);
    rows.push({ requests: sent, "peak MB in the last 2,000": peakMb, "not answered with 200": shed + failed });
  }
  await server.stop();
  printTable(rows);
}

export default async function ([part]: string[]): Promise<void> {
  const sectors = await realSectors();
  if (part !== "serve") await batchMemory(sectors);
  if (part !== "batch") await serverMemory(sectors);
}
