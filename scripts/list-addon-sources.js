// binding.gyp has no globs of its own.
import { readdirSync } from "node:fs";

for (const folder of ["native/core", "native/binding"]) {
  for (const file of readdirSync(folder, { recursive: true })) {
    if (file.endsWith(".cc")) console.log(`${folder}/${file}`);
  }
}
