import { existsSync } from "node:fs";
import { join } from "node:path";
import { installFromCondaForge } from "../../base/conda.ts";
import { ExovetError, messageOf } from "../../base/errors.ts";
import { cachePath, requireModule } from "../../base/package.ts";

const ENVIRONMENT = "libxgboost";
/** Later builds need a newer libstdc++ than Debian 12 has. */
const CONDA_PACKAGE = "libxgboost=2.1.4=cpu*";

const SIGNATURES = {
  XGDMatrixCreateFromMat: "const float *data, uint64_t rows, uint64_t columns, float missing, _Out_ void **matrix",
  XGDMatrixSetFloatInfo: "void *matrix, const char *field, const float *values, uint64_t length",
  XGDMatrixFree: "void *matrix",
  XGBoosterCreate: "void **matrices, uint64_t length, _Out_ void **booster",
  XGBoosterSetParam: "void *booster, const char *name, const char *value",
  XGBoosterUpdateOneIter: "void *booster, int round, void *matrix",
  XGBoosterSaveModelToBuffer: "void *booster, const char *config, _Out_ uint64_t *length, _Out_ void **model",
  XGBoosterFree: "void *booster",
  XGBSetGlobalConfig: "const char *config",
} as const;

export interface XGBoost {
  version: string;
  /** Calls a function of the C API, and throws its message where it fails. */
  call(name: keyof typeof SIGNATURES, ...args: unknown[]): void;
  /** Copies memory that the library owns. */
  bytesAt(pointer: unknown, length: number): Buffer;
  /** For what the C API has beyond training. */
  declare(signature: string): (...args: unknown[]) => unknown;
}

type Koffi = typeof import("koffi");

let loaded: XGBoost | undefined;

function openLibrary(koffi: Koffi): ReturnType<Koffi["load"]> {
  const file = process.platform === "darwin" ? "libxgboost.dylib" : "libxgboost.so";
  const own = join(cachePath(ENVIRONMENT), "lib", file);
  const { EXOVET_XGBOOST } = process.env;
  const places = EXOVET_XGBOOST ? [EXOVET_XGBOOST] : existsSync(own) ? [own] : [file, `${file}.0`];
  let reason = "";
  for (const place of places) {
    try {
      return koffi.load(place);
    } catch (error) {
      reason ||= messageOf(error);
    }
  }
  const advice = "Add it with `exovet-fast setup xgboost`, or install Debian's libxgboost0.";
  throw new ExovetError("environment", `Training trees needs the XGBoost library (${reason}). ${advice}`);
}

function requireKoffi(): Koffi {
  try {
    return requireModule("koffi") as Koffi;
  } catch (cause) {
    const advice = "Install exovet-fast again, with its optional dependencies.";
    throw new ExovetError("environment", `Training trees needs the package koffi, which did not load. ${advice}`, {
      cause,
    });
  }
}

export function loadXGBoost(): XGBoost {
  if (loaded) return loaded;
  const koffi = requireKoffi();
  const library = openLibrary(koffi);
  const lastError = library.func("const char *XGBGetLastError()");
  const functions = new Map(
    Object.entries(SIGNATURES).map(([name, list]) => [name, library.func(`int ${name}(${list})`)]),
  );
  const numbers = [[0], [0], [0]];
  library.func("void XGBoostVersion(_Out_ int *major, _Out_ int *minor, _Out_ int *patch)")(...numbers);
  loaded = {
    version: numbers.join("."),
    call(name, ...args) {
      if (functions.get(name)?.(...args) === 0) return;
      throw new ExovetError("environment", `XGBoost failed in ${name}: ${String(lastError()).split("\n")[0]}`);
    },
    bytesAt: (pointer, length) => Buffer.from(new Uint8Array(koffi.view(pointer, length))),
    declare: (signature) => library.func(signature),
  };
  loaded.call("XGBSetGlobalConfig", '{"verbosity": 0}');
  return loaded;
}

export function installXGBoost(): void {
  requireKoffi();
  installFromCondaForge(ENVIRONMENT, [CONDA_PACKAGE]);
}
