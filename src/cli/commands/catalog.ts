import type { CommandModule } from "yargs";

const SUBCOMMANDS = ["cluster", "train", "explain", "rank", "report"];

export default {
  command: "catalog",
  describe: "Cluster, classify, explain and rank a table of candidates",
  builder: async (yargs) =>
    yargs
      .command(await Promise.all(SUBCOMMANDS.map(async (name) => (await import(`../catalog/${name}.ts`)).default)))
      .demandCommand(1, `Name one of: ${SUBCOMMANDS.join(", ")}.`),
  handler() {},
} satisfies CommandModule;
