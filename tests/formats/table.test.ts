import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { formatCsv } from "../../src/formats/csv.ts";
import { parseTable, readTable } from "../../src/formats/table.ts";
import { hasRealData, realData } from "../support/real-data.ts";

const parse = (text) => parseTable({ name: "t.csv", bytes: Buffer.from(text) });
const clean = "name,period,depth\nb,1.5,1200.25\nc,12.25,-3\n";

describe("one table, as people save it", () => {
  test.each(
    Object.entries({
      clean,
      gzipped: gzipSync(clean),
      "byte-order mark and CRLF": `\ufeff${clean.replaceAll("\n", "\r\n")}`,
      "old Mac line ends": clean.replaceAll("\n", "\r"),
      "no last newline": clean.trim(),
      tabs: clean.replaceAll(",", "\t"),
      bars: clean.replaceAll(",", " | "),
      "aligned by spaces": clean.replaceAll(",", "   "),
      "spaces after commas": clean.replaceAll(",", ", "),
      "semicolons and decimal commas": clean.replaceAll(",", ";").replaceAll(".", ","),
      "grouped digits": 'name,period,depth\nb,1.5,"1,200.25"\nc,12.25,\u22123\n',
      "grouped digits, German": "name;period;depth\nb;1,5;1.200,25\nc;12,25;-3\n",
      "all quoted": clean.replace(/[^,\n]+/g, '"$&"'),
      "upper case": clean.replace("name,period,depth", "NAME,Period,DEPTH"),
      "title and empty rows": `My planets,,\nSector,5,\n,,\n\n${clean.replace("\nc", "\n,,\n\nc")}\n`,
      "comments, one of them quoting": `# the "best\n${clean}# end\n`,
      "header in a comment": `# ${clean}`,
      "units under the header": clean.replace("\n", "\n,days,ppm\n"),
      "trailing separators": clean.replaceAll("\n", ",\n"),
      "names of several words": "name   period    depth (ppm)\nb 1.5 1200.25\nc 12.25 -3\n",
      "unnamed row numbers": '"name" "period" "depth"\n"1" "b" 1.5 1200.25\n"2" "c" 12.25 -3\n',
      "repeated header": clean.replace("\nc", "\nname,period,depth\nc"),
      ECSV: '# %ECSV 1.0\n# - {name: period, unit: d}\nname period depth\n"b" 1.5 1200.25\nc 12.25 -3\n',
      IPAC: "\\k = 1\n|name|period|   depth|\n|char|  real|    real|\n b       1.5  1200.25\n c     12.25       -3\n",
    }),
  )("%s", async (_, text) => {
    const table = await parse(text);
    expect(table.strings("name")).toEqual(["b", "c"]);
    expect([...table.numbers(["koi_period", "period"])]).toEqual([1.5, 12.25]);
    expect([...table.numbers(["depth", "depth_ppm"])]).toEqual([1200.25, -3]);
  });
});

test("blanks are NaN, and other text is named with its line", async () => {
  const table = await parse("a,b\n1,2\n2,\n\n3,NaN\n4,n/a\n5,soon\n");
  expect(() => table.numbers("b")).toThrow('t.csv, line 7: "soon" in column b is not a plain number');
  const bad = [];
  expect([...table.numbers("b", (row) => void bad.push(row))]).toEqual([
    2,
    Number.NaN,
    Number.NaN,
    Number.NaN,
    Number.NaN,
  ]);
  expect(bad).toEqual([4]);
});

test("what cannot be read one way only is refused", async () => {
  await expect(parse("a,b\n1,2\n3,4\n1,5,2,5\n")).rejects.toThrow("line 4: there are more cells");
  const table = await parse('a,b\n1,"1,234"\n');
  expect(() => table.numbers("b")).toThrow('"1,234"');
  expect(() => table.numbers("c")).toThrow("no column named c. Its columns are: a, b.");
});

test("unquoting leaves the caller's bytes alone", async () => {
  const bytes = Buffer.from('a,b\n1,"x"\n2,"y ""z"""\n');
  const before = Buffer.from(bytes);
  expect([(await parseTable({ name: "t", bytes })).strings("b"), bytes]).toEqual([["x", 'y "z"'], before]);
});

test("a table without a header has numbered columns", async () => {
  const table = await parse("1,5 2,5\n3,5 4,25\n");
  expect([table.hasHeader, ...table.numbers("2")]).toEqual([false, 2.5, 4.25]);
});

test("what we write, we read back", async () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab é,;"\n\t'), maxLength: 8 }).map((inner) => `x${inner}x`);
  const rows = fc.array(fc.tuple(fc.double({ noNaN: true, noDefaultInfinity: true }), text), { minLength: 1 });
  const property = fc.asyncProperty(rows, async (cells) => {
    const table = await parse(formatCsv([["value", "note"], ...cells]));
    expect([...table.numbers("value")]).toEqual(cells.map(([value]) => value + 0));
    expect(table.strings("note")).toEqual(cells.map(([, note]) => note));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("text that a spreadsheet would run stays text", () => {
  expect(formatCsv([["=1+1", " @x", "-2\n3", "a;=b", -2, Number.NaN]])).toBe(`"'=1+1","' @x","'-2\n3","a;=b",-2,\n`);
});

describe.skipIf(!hasRealData)("real catalogues (needs EXOVET_DATA)", () => {
  test.each([
    ["koi_cumulative", "koi_period", 9564, 9.48803557],
    ["dr25_tce", "tce_period", 34032, 431.719],
    ["toi_exofop", "period_days", undefined, 1.43036994965074],
    ["spoc_tcestats_s0001", "tce_period", undefined, 9.02618],
  ])("%s", async (file, column, rows, first) => {
    const table = await readTable(realData("catalogs", `${file}.csv.gz`));
    expect([table.rowCount, table.numbers(column)[0], table.shortRows]).toEqual([rows ?? table.rowCount, first, []]);
  });
});
