// The commands that `sizes` leaves out, on small and large inputs: as a process, and warm through HTTP and the library.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  clusterCandidates,
  explainCandidates,
  rankCandidates,
  readCandidateTable,
  readLightCurve,
  score,
  vet,
  vetWithReport,
} from "exovet-fast";
import { startServer } from "../../tests/support/background.ts";
import { simulatePixels } from "../../tests/support/pixels.ts";
import { catalogueOf } from "../support/catalogue.ts";
import { measureCommand } from "../support/process.ts";
import { temporaryFolder } from "../support/stars.ts";
import { bestMs, printTable } from "../support/timing.ts";

function starJobs(folder: string) {
  const at = (name: string): string => join(folder, name);
  const simulated = (name: string, ...args) => ["simulate", "--out", at(name), "--seed", 11, ...args];
  for (const cadenceMinutes of [30, 2])
    writeFileSync(at(`${cadenceMinutes}.fits`), simulatePixels({ cadenceMinutes }).file.bytes);
  const onCurve = (command: string, job: string, name: string, call, flags = [], query = "") => ({
    job,
    args: [command, at(name), ...flags],
    upload: [`${command}${query}`, at(name)],
    call: async () => call(await readLightCurve(at(name)), { threads: 1 }),
  });
  return [
    { job: "doctor", args: ["doctor"] },
    { job: "simulate a sector", args: simulated("one.csv") },
    {
      job: "simulate 13 sectors",
      args: simulated("year.csv", "--sectors", ...Array.from({ length: 13 }, (_, n) => n + 1)),
    },
    onCurve("score", "score 30-minute pixels", "30.fits", score),
    onCurve("score", "score 2-minute pixels", "2.fits", score),
    onCurve("vet", "vet a sector", "one.csv", vet),
    onCurve("vet", "vet 13 sectors", "year.csv", vet),
    onCurve("vet", "vet 30-minute pixels", "30.fits", vet),
    onCurve("vet", "vet 2-minute pixels", "2.fits", vet),
    onCurve("vet", "vet a sector, with a report", "one.csv", vetWithReport, ["--report", at("a.html")], "?format=html"),
    { job: "dataset of 1,000 simulated stars", args: ["dataset", "--simulate", 1000, "--out", at("views")] },
    { job: "evaluate on them", args: ["evaluate", at("views"), "--model", "tess", "--split", "train"] },
    {
      job: "train on them for one epoch",
      args: ["train", at("views"), "--epochs", 1, "--set", "teachers=0", "--out", at("m")],
    },
  ];
}

function tableJobs(rows: number) {
  const path = catalogueOf(rows);
  const onTable = (command: string, call, flags = []) => ({
    job: `catalog ${command}, ${rows.toLocaleString("en-US")} rows`,
    args: ["catalog", command, path, ...flags],
    call: call && rows < 1e6 ? async () => call(await readCandidateTable(path)) : undefined,
  });
  return [
    {
      ...onTable("rank", rankCandidates, ["--out", `${path}.ranked.csv`]),
      upload: rows < 1e6 ? ["catalog/rank", path] : undefined,
    },
    onTable("cluster", clusterCandidates),
    onTable("explain", explainCandidates),
    onTable("report", null, ["--out", `${path}.html`]),
  ];
}

export default async function (): Promise<void> {
  const server = await startServer(["--workers", 1]);
  const postMs = ([route, path]) => {
    const body = readFileSync(path);
    return bestMs(async () => {
      const response = await fetch(`${server.url}/v1/${route}`, {
        method: "POST",
        body,
        headers: { connection: "close" },
      });
      if (!response.ok) throw new Error(await response.text());
      await response.arrayBuffer();
    });
  };
  const rows = [];
  try {
    for (const { job, args, upload, call } of [
      ...starJobs(temporaryFolder()),
      ...[10, 20_000, 1_000_000].flatMap(tableJobs),
    ]) {
      const { seconds, peakMB } = measureCommand(...args);
      rows.push({
        job,
        "CLI, ms": 1000 * seconds,
        "peak MB": peakMB,
        "HTTP, ms": upload && (await postMs(upload)),
        "library, ms": call && (await bestMs(call)),
      });
    }
  } finally {
    await server.stop();
    printTable(rows);
  }
}
