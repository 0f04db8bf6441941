import type { CommandModule } from "yargs";
import { version } from "../../base/package.ts";
import { importFolder } from "../folder.ts";
import { printResult } from "../output.ts";
import type { Part } from "../part.ts";

export default {
  command: "doctor",
  describe: "Say what is installed and which back ends run",
  async handler(argv) {
    const parts = await Promise.all(
      (await importFolder<Part>("parts")).map(async ({ name, neededFor, isEssential, check }) => ({
        name,
        neededFor,
        isEssential,
        ...(await check()),
      })),
    );
    const platform = `${process.platform} ${process.arch}`;
    await printResult(argv, { version, node: process.version, platform, parts }, () =>
      [
        `exovet-fast ${version} on Node ${process.version}, ${platform}`,
        ...parts.map(
          ({ name, neededFor, isReady, detail }) =>
            `${isReady ? "ready  " : "missing"}  ${name.padEnd(12)} for ${neededFor}: ${detail}`,
        ),
      ].join("\n"),
    );
    if (parts.some((part) => part.isEssential && !part.isReady)) process.exitCode = 1;
  },
} satisfies CommandModule<{ json?: boolean }, { json?: boolean }>;
