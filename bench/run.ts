// npm run bench -- [JOB] [ARGUMENT…]. With no job it times us beside the Python peers.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";

const jobs = readdirSync(new URL("jobs", import.meta.url)).map((file) => file.replace(/\.ts$/, ""));
const [job = "speed", ...args] = process.argv.slice(2);
if (!jobs.includes(job)) {
  console.error(`The jobs are: ${jobs.join(", ")}.`);
  process.exit(2);
}
console.log(`${job} on ${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}`);
await (await import(`./jobs/${job}.ts`)).default(args);
