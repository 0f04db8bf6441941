import { once } from "node:events";
import type { CommandModule } from "yargs";
import { counted, printable } from "../../base/text.ts";
import type { Ranking } from "../../catalog/ranking.ts";
import { refuseForeignFile, writeWhole } from "../../formats/write.ts";
import { printNote, printWarnings } from "../output.ts";
import {
  csvChunks,
  MODEL_OPTION,
  modelNamed,
  readTableArguments,
  type TableArguments,
  withTableArguments,
} from "./input.ts";

/** A row at a time, since a large ranking is longer than any one string can be. */
function* jsonChunks({ rows, ...head }: Ranking): Generator<string> {
  yield `${JSON.stringify(head).slice(0, -1)},"rows":[`;
  for (const [at, row] of rows.entries()) yield `${at > 0 ? "," : ""}\n${JSON.stringify(row)}`;
  yield "\n]}\n";
}

async function print(chunks: Iterable<string>): Promise<void> {
  for (const chunk of chunks) if (!process.stdout.write(chunk)) await once(process.stdout, "drain");
}

export default {
  command: "rank <table>",
  describe: "Order the table for follow-up, with reasons",
  builder: (yargs) =>
    withTableArguments(yargs)
      .options({
        model: MODEL_OPTION,
        "open-first": { type: "boolean", describe: "Put confirmed planets and known false positives after the rest" },
        out: {
          type: "string",
          requiresArg: true,
          describe: "Write every row: as JSON if the name ends in .json, else CSV",
        },
      })
      .example("$0 catalog rank toi.csv --open-first --out follow-up.csv", ""),
  async handler(argv) {
    const { rankCandidates } = await import("../../catalog/rank.ts");
    const { isRankingHead, rankingCells } = await import("../../catalog/ranking.ts");
    const table = await readTableArguments(argv, argv.out);
    refuseForeignFile(argv.out, isRankingHead);
    const ranking = rankCandidates(table, argv, await modelNamed(argv.model));
    printWarnings(ranking.warnings);
    if (argv.out) {
      writeWhole(argv.out, /\.json$/i.test(argv.out) ? jsonChunks(ranking) : csvChunks(rankingCells(ranking)));
      printNote(`Wrote ${counted(ranking.rows.length, "row")} to ${argv.out}.`);
    }
    if (argv.json) return print(jsonChunks(ranking));
    if (!argv.out && !process.stdout.isTTY) return print(csvChunks(rankingCells(ranking)));
    await print([`${printable((await import("./text.ts")).describeRanking(ranking))}\n`]);
  },
} satisfies CommandModule<object, TableArguments & { model?: string; out?: string }>;
