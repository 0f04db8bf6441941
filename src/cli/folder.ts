import { readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { packagePath } from "../base/package.ts";

/** The default exports of a folder's files. Where `wanted` names one of them, only that one loads. */
export async function importFolder<Item>(name: "commands" | "parts", wanted?: string): Promise<Item[]> {
  const folder = packagePath("dist/src/cli", name);
  const files = readdirSync(folder).filter((file) => file.endsWith(".js"));
  const chosen = files.includes(`${wanted}.js`) ? [`${wanted}.js`] : files;
  return Promise.all(chosen.map(async (file) => (await import(pathToFileURL(`${folder}/${file}`).href)).default));
}
