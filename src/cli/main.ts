import yargs, { type CommandModule } from "yargs";
import { ExovetError, messageOf } from "../base/errors.ts";
import { version } from "../base/package.ts";
import { printable } from "../base/text.ts";
import { importFolder } from "./folder.ts";

export async function main(args: string[]): Promise<void> {
  // A reader such as `head` may close the pipe early, which is no failure.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));
  try {
    await yargs(args)
      .scriptName("exovet-fast")
      .command(await importFolder<CommandModule>("commands", args[0]))
      .option("json", { type: "boolean", describe: "Print one JSON document and nothing else" })
      .completion("completion", "Print a completion script for bash or zsh")
      .demandCommand(1, "Name a command.")
      .strict()
      .version(version)
      .wrap(Math.min(110, process.stdout.columns ?? 110))
      .fail((message, error) => {
        throw error ?? new ExovetError("usage", message);
      })
      .parseAsync();
  } catch (error) {
    const isUsage = error instanceof ExovetError ? error.kind === "usage" : (error as Error).name === "YError";
    const help = isUsage ? "\nSee exovet-fast --help, or --help after a command." : "";
    process.stderr.write(`exovet-fast: ${printable(messageOf(error))}${help}\n`);
    if (process.env.EXOVET_DEBUG) console.error(error);
    process.exitCode = isUsage ? 2 : 1;
  }
}
