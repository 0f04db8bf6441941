import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { packagePath } from "../../src/base/package.ts";

const folder = resolve(process.env.EXOVET_DATA ?? packagePath("../shared/data"));

/** Tests of real files skip without them: `describe.skipIf(!hasRealData)("… (needs EXOVET_DATA)", …)`. */
export const hasRealData = existsSync(join(folder, "curves"));

export const realData = (...parts) => join(folder, ...parts);
