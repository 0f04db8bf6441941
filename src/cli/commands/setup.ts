import type { CommandModule } from "yargs";
import { ExovetError } from "../../base/errors.ts";
import { importFolder } from "../folder.ts";
import { printNote, printResult } from "../output.ts";
import type { Part } from "../part.ts";

async function chooseParts(names: string[]): Promise<Part[]> {
  const parts = await importFolder<Part>("parts");
  if (names.length === 0) return parts.filter((part) => part.isEssential);
  return names.map((name) => {
    const part = parts.find((candidate) => candidate.name === name);
    if (part) return part;
    throw new ExovetError("usage", `There is no part "${name}". The parts: ${parts.map((p) => p.name).join(", ")}.`);
  });
}

export default {
  command: "setup [parts..]",
  describe: "Build or add a missing part",
  builder: (yargs) =>
    yargs.positional("parts", {
      type: "string",
      array: true,
      default: [],
      describe: "Parts that `doctor` lists; with none, what scoring needs",
    }),
  async handler(argv) {
    const parts: { name: string; detail: string }[] = [];
    for (const part of await chooseParts(argv.parts)) {
      let status = await part.check();
      if (!status.isReady) {
        printNote(`Setting up ${part.name}…`);
        await part.install();
        status = await part.check();
      }
      if (!status.isReady) throw new ExovetError("environment", `${part.name} is still not ready: ${status.detail}`);
      parts.push({ name: part.name, detail: status.detail });
    }
    await printResult(argv, { parts }, () => parts.map(({ name, detail }) => `${name} is ready: ${detail}`).join("\n"));
  },
} satisfies CommandModule<{ json?: boolean }, { json?: boolean; parts: string[] }>;
