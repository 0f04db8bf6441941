// A process of the pool: it runs one task at a time, and ends with its parent.
import { readSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { ExovetError, messageOf } from "../base/errors.ts";
import { packagePath } from "../base/package.ts";
import { type Order, type Reply, SliceError, type TaskContext } from "./task.ts";

type Run = (input: unknown, context: TaskContext) => unknown;

const loaded = new Map<string, Run>();

function readBody(size: number): Buffer {
  const body = Buffer.allocUnsafe(size);
  for (let filled = 0; filled < size; ) {
    const count = readSync(0, body, filled, size - filled, null);
    if (count === 0) process.exit();
    filled += count;
  }
  return body;
}

async function carryOut({ path, input, bodyBytes, hasSlice }: Order): Promise<Reply> {
  const body = readBody(bodyBytes);
  const expectLongWork = (): void => {
    if (hasSlice) throw new SliceError();
  };
  try {
    const run: Run = loaded.get(path) ?? (await import(pathToFileURL(packagePath("dist", `${path}.js`)).href)).default;
    loaded.set(path, run);
    return { output: await run(input, { body, expectLongWork }) };
  } catch (error) {
    if (error instanceof ExovetError) return { failure: error.kind, message: error.message };
    const failure = error instanceof SliceError ? "slice" : "fault";
    return { failure, message: messageOf(error), stack: (error as Error).stack };
  }
}

// Ctrl-C and systemd signal the whole group, and the parent wants the jobs in hand finished.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
process.on("disconnect", () => process.exit());
process.on("message", async (order: Order) => process.send?.(await carryOut(order), () => {}));
