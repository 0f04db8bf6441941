import { printable } from "../base/text.ts";

/** Prints a command's result: as JSON under `--json`, else as the text that `describe` makes. */
export async function printResult(
  argv: { json?: unknown },
  result: unknown,
  describe: () => string | Promise<string>,
): Promise<void> {
  process.stdout.write(`${argv.json ? JSON.stringify(result, null, 2) : printable(await describe())}\n`);
}

export function printNote(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

export function printWarnings(warnings: readonly string[]): void {
  for (const warning of warnings) printNote(`warning: ${warning}`);
}
