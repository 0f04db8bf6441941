// The rate of a blind batch on two cores and on one. The argument is how many stars the two cores get.
import { realSectors, surveyOf, timeBatch } from "../support/survey.ts";
import { printTable } from "../support/timing.ts";

export default async function ([count = "2000"]: string[]): Promise<void> {
  const sectors = await realSectors();
  const rows = [];
  for (const cores of [1, 2]) {
    const folder = surveyOf(sectors, sectors.length * Math.ceil((Number(count) * cores) / 2 / sectors.length));
    const { stars, perSecond, bytesPerStar } = await timeBatch(
      folder,
      ["--workers", cores],
      ["taskset", "-c", `0-${cores - 1}`],
    );
    rows.push({
      cores,
      stars,
      "stars/s": perSecond,
      "× one core": perSecond / (rows[0]?.["stars/s"] ?? perSecond),
      "bytes a result": bytesPerStar,
    });
  }
  console.log(`${sectors.length} real 2-minute sectors in turn`);
  printTable(rows);
}
