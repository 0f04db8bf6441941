import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { packagePath } from "../src/base/package.ts";
import { cli } from "./support/cli.ts";

const pages = [
  "README.md",
  ...readdirSync(packagePath("docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const textOf = (page) => readFileSync(packagePath(page), "utf8");
const blocksOf = (page, language) =>
  [...textOf(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);

test("the library's examples run", async () => {
  const printed = [];
  for (const code of blocksOf("docs/library.md", "js")) {
    printed.push(
      (await promisify(execFile)(process.execPath, ["--input-type=module", "-e", code], { cwd: packagePath() })).stdout,
    );
  }
  expect(printed).toEqual(["planet-candidate\n", "2.50\ntrue usage\n"]);
});

test("the README shows what the example really prints, but for its last digits", async () => {
  const outline = (text) =>
    text
      .split("\n")
      .filter((line) => !line.includes("•"))
      .join("\n")
      .replace(/-?[\d.]*\d/g, "#")
      .replace(/ +/g, " ");
  expect(outline((await cli(["score", packagePath("examples/simulated-planet.csv.gz")])).stdout)).toBe(
    outline(blocksOf("README.md", "text")[0]),
  );
});

test("every command and flag in the docs' shell examples exists", async () => {
  const lines = pages
    .flatMap((page) => blocksOf(page, "(?:sh|bash)"))
    .flatMap((code) => code.replaceAll("\\\n", " ").split("\n"))
    .flatMap((line) => [line.replace(/\$\(.*?\)/g, ""), ...(line.match(/(?<=\$\().*?(?=\))/g) ?? [])]);
  const flagsByCommand = new Map();
  for (const line of lines) {
    const [, command, rest] = /(?:^|\s)exovet-fast ((?:catalog )?[a-z]+)([^|#&;]*)/.exec(line) ?? [];
    if (command && command !== "completion")
      flagsByCommand.set(command, [...(flagsByCommand.get(command) ?? []), ...(rest.match(/(?<= )--[a-z-]+/g) ?? [])]);
  }
  expect(flagsByCommand.size).toBeGreaterThan(5);
  for (const [command, flags] of flagsByCommand) {
    const { stdout } = await cli([...command.split(" "), "--help"]);
    expect(stdout).toContain(`exovet-fast ${command}`);
    expect([
      command,
      flags.filter((flag) => !new RegExp(`${flag.replace(/^--no-/, "--")}[\\s,]`).test(stdout)),
    ]).toEqual([command, []]);
  }
});

test("every link between pages leads somewhere", () => {
  const links = pages.flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, path]) => join(dirname(page), path)),
  );
  expect(links.filter((path) => !existsSync(packagePath(path)))).toEqual([]);
});

test("shell completion offers the commands", async () => {
  expect((await cli(["completion"])).stdout).toContain("--get-yargs-completions");
  expect((await cli(["--get-yargs-completions", "exovet-fast", "sc"])).stdout).toContain("score");
});
