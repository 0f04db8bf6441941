import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { parseLightCurve } from "../../src/lightcurve/read.ts";
import { damagedFile, readEveryWay, SAMPLES } from "../support/fuzz.ts";

test("damaged files give a sound light curve or a clear error", async () => {
  let read = 0;
  for (let seed = 0; seed < 1500; seed++) if (await readEveryWay(damagedFile(seed))) read++;
  expect(read).toBeGreaterThan(150);
  expect(read).toBeLessThan(1350);
});

const tooWide = SAMPLES.SPOC(10);
tooWide.write("TFIELDS = 1000000".padEnd(80), tooWide.indexOf("TFIELDS"));

test.each([
  ["columns in a table", tooWide],
  ["columns in a table", `${"1,".repeat(2e4)}\n`],
  ["cells in a table", `${"a,".repeat(9000)}\n${"1,1\n".repeat(3e4)}`],
  ["times its gzipped size", Buffer.concat(new Array(99).fill(gzipSync(Buffer.alloc(1e6, "1,1\n"))))],
  ["bytes in a line", "1".repeat(2e6)],
  ["lines in a header", "SIMPLE  = T".padEnd(3e6)],
  ["lines in a header", "# x\n".repeat(4e4)],
])("the limit on %s holds (%#)", async (what, content) => {
  const refusal = { kind: "limit", message: expect.stringContaining(what) };
  await expect(parseLightCurve([{ name: "big", bytes: Buffer.from(content) }])).rejects.toMatchObject(refusal);
});
