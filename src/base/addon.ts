import { ExovetError, messageOf } from "./errors.ts";
import { packagePath, requireModule } from "./package.ts";

type Addon = Record<string, (input: object) => unknown>;

let addon: Addon | undefined;

export function loadAddon(): Addon {
  try {
    addon ??= requireModule(packagePath("build/Release/exovet.node")) as Addon;
    return addon;
  } catch (cause) {
    const reason = messageOf(cause).split("\n")[0];
    throw new ExovetError("environment", `The C++ addon did not load (${reason}). Build it with: exovet-fast setup`, {
      cause,
    });
  }
}

/** The typed face of the kernel that `native/binding` exports under this name. The addon loads on first use. */
export function kernel<Input extends object, Output>(name: string): (input: Input) => Output {
  return (input) => loadAddon()[name](input) as Output;
}
