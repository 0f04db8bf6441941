// tsc checks the types and writes the declarations. esbuild writes the code, in a few files, because loading
// hundreds of modules would take longer than scoring a star does.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { globSync } from "tinyglobby";
import { packageRoot, run } from "./run.js";

const read = (path) => readFileSync(join(packageRoot, path), "utf8");

// Every command loads these, so they go into the bundle, where their unused parts are dropped.
const BUNDLED = ["yargs", "zod"];
// The ways in, and the files that are loaded by name at run time.
const ENTRY_POINTS = [
  "src/index.ts",
  "src/cli/main.ts",
  "src/cli/{commands,parts}/*.ts",
  "src/survey/child.ts",
  "src/survey/tasks/*.ts",
];

// Commands are found by listing their folder, so the output of a deleted file must not linger.
rmSync(join(packageRoot, "dist"), { recursive: true, force: true });
if (!run(join(packageRoot, "node_modules/.bin/tsc"), [])) process.exit(1);

const { dependencies, optionalDependencies, peerDependencies } = JSON.parse(read("package.json"));
const { metafile } = await build({
  absWorkingDir: packageRoot,
  entryPoints: globSync(ENTRY_POINTS, { cwd: packageRoot }),
  outbase: ".",
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies }).filter(
    (name) => !BUNDLED.includes(name),
  ),
  metafile: true,
  logLevel: "warning",
});

const bundledFolders = new Set(
  Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []),
);
const licences = [...bundledFolders].flatMap((folder) =>
  globSync("licen[cs]e*", { cwd: join(packageRoot, folder), caseSensitiveMatch: false }).map(
    (file) => `${folder}\n\n${read(`${folder}/${file}`)}`,
  ),
);
writeFileSync(join(packageRoot, "dist/BUNDLED-LICENSES.txt"), licences.join("\n\n"));
