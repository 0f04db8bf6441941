import { gzipSync } from "node:zlib";
import { parquetWriteBuffer } from "hyparquet-writer";
import { ExovetError } from "../../src/base/errors.ts";
import { Random } from "../../src/base/random.ts";
import { parseTable } from "../../src/formats/table.ts";
import { parsePixelFile } from "../../src/lightcurve/pixels.ts";
import { parseLightCurve } from "../../src/lightcurve/read.ts";
import { signalTableOf } from "../../src/lightcurve/signal-table.ts";
import { BTJD_CARDS, dippingStar, fitsFile, fitsTable, pixelFile, spocFile } from "./fits.ts";

/** One sound file for each reader. */
export const SAMPLES = {
  SPOC: (rows) => spocFile({ rows }),
  pixels: (rows) => pixelFile({ rows }),
  "cut-out": (rows) => pixelFile({ rows, isCutOut: true }),
  "FITS table"(rows, primary = {}) {
    const { time, flux } = dippingStar({ rows });
    const columns = {
      TIME: ["D", time],
      LC_INIT: ["E", flux],
      TIC: ["K", time.map(() => 5)],
      NOTE: ["2A", time.map(() => "ab")],
    };
    return fitsFile(primary, fitsTable(columns, { ...BTJD_CARDS, TPERIOD: 2, TEPOCH: 1400, TDUR: 1 }));
  },
  "Data Validation": (rows) => SAMPLES["FITS table"](rows, { CREATOR: "DvTimeSeriesExporter" }),
  CSV: (rows) => text(rows, "# sector: 1\ntime,flux,flux_err,quality", (time, flux) => `${time},${flux},0.001,0`),
  "quoted, newest first": (rows) =>
    text(rows, '"mjd";"mag"', (time, flux) => `"${6e4 - time}";"${flux}"`.replaceAll(".", ",")),
  "ISO dates": (rows) => text(rows, "date\tflux", (time, flux) => `${new Date(time * 864e5).toISOString()}\t${flux}`),
  "no header": (rows) => text(rows, "", (time, flux) => ` ${time}  ${flux}`),
  IPAC: (rows) =>
    text(
      rows,
      "\\TEFF = 5\n|        time|     flux|\n|        real|     real|",
      (time, flux) => ` ${time.toFixed(7)}  ${flux.toFixed(6)}`,
    ),
  signals: (rows) =>
    text(
      rows,
      "tic,name,period,epoch,duration,ra",
      (time, flux) => `${Math.round(time * 99)},"a, b",${flux},${time},2,1:2:3`,
    ),
  Parquet(rows) {
    const columnData = Object.entries(dippingStar({ rows })).map(([name, data]) => ({ name, data }));
    return Buffer.from(parquetWriteBuffer({ columnData }));
  },
};

function text(rows, header, lineOf) {
  const { time, flux } = dippingStar({ rows });
  return Buffer.from([header, ...time.map((when, row) => lineOf(when, flux[row]))].join("\n"));
}

const NUMBERS = ["0", "-1", "1", "2", "999", "4294967295", "99999999999999999999", "1E308", "-1D-320", "NaN", "T", ""];
const STRINGS = [
  "0E",
  "1000000000E",
  "2D",
  "1PE(9)",
  "8A",
  "1J",
  "3X",
  "C",
  "(0,0)",
  "(35,1)",
  "TIME",
  "FLUX",
  "QUALITY",
  "mag",
  "s",
  "K2",
];
const KEYS = [
  "TZERO1",
  "TSCAL1",
  "TSCAL4",
  "TNULL1",
  "BJDREFF",
  "MJDREF",
  "PCOUNT",
  "NAXIS3",
  "BSCALE",
  "CAMPAIGN",
  "PMRA",
  "1CRPX2",
];
const SCRAPS = [
  '"',
  ",",
  ";",
  "\t",
  "\n",
  "\r",
  "#",
  "|",
  " ",
  "e999",
  "nan",
  "\n\n",
  "2020-13-45",
  "-",
  "\ufeff",
  "9".repeat(400),
];

const MUTATIONS = [
  (bytes, random) => bytes.subarray(0, random.integer(bytes.length)),
  (bytes, random) => bytes.fill(random.integer(256), ...span(bytes, random, 1)),
  (bytes, random) => bytes.fill(random.pick([0, 0x7f, 0xff, 0x20]), ...span(bytes, random, 2000)),
  (bytes, random) => splice(bytes, span(bytes, random, 3), Buffer.from(random.pick(SCRAPS))),
  (bytes, random) => splice(bytes, span(bytes, random, 200), bytes.subarray(...span(bytes, random, 200))),
  (bytes, random) => rewriteCard(bytes, random, 10, random.pick(NUMBERS).padEnd(70)),
  (bytes, random) => rewriteCard(bytes, random, 10, `'${random.pick(STRINGS)}'`.padEnd(70)),
  (bytes, random) =>
    rewriteCard(bytes, random, 0, `${random.pick(KEYS).padEnd(8)}= ${random.pick(NUMBERS)}`.padEnd(80)),
];

// Headers lie at the start, and Parquet's at the end.
function span(bytes, random, longest) {
  const inset = Math.floor(bytes.length * random.uniform() ** 2);
  const start = random.uniform() < 0.7 ? inset : bytes.length - inset;
  return [start, Math.min(bytes.length, start + 1 + random.integer(longest))];
}

const splice = (bytes, [start, end], insert) => Buffer.concat([bytes.subarray(0, start), insert, bytes.subarray(end)]);

function rewriteCard(bytes, random, offset, content) {
  const cards = [];
  for (let at = 0; at + 80 <= bytes.length; at += 80) if (bytes[at + 8] === 0x3d) cards.push(at);
  if (cards.length > 0) bytes.write(content, random.pick(cards) + offset, "latin1");
  return bytes;
}

const SOUND_FILES = Object.values(SAMPLES).map((sample) => sample(60));

/** A damaged file, the same for the same seed. */
export function damagedFile(seed) {
  const random = new Random(seed);
  let bytes = Buffer.from(random.pick(SOUND_FILES));
  for (let left = 1 + random.integer(4); left > 0; left--) bytes = random.pick(MUTATIONS)(bytes, random);
  if (random.uniform() < 0.03) bytes = random.pick(MUTATIONS)(gzipSync(bytes), random);
  return { name: `seed ${seed}`, bytes };
}

/** Gives a file to every reader. Returns its light curve or null, and throws on anything but a sound result or a clear error. */
export async function readEveryWay(file) {
  const clearly = (read) =>
    read().catch((error) => {
      if (error instanceof ExovetError) return null;
      throw new Error(`${file.name}: ${error.message}`, { cause: error });
    });
  await clearly(async () => parsePixelFile(file));
  await clearly(async () => signalTableOf(await parseTable(file)).all());
  const curve = await clearly(() => parseLightCurve([file]));
  if (!curve) return null;
  const { time, flux, fluxErr, sources } = curve;
  const isOrdered = time.every((value, at) => Number.isFinite(value) && (at === 0 || value > time[at - 1]));
  const isWhole = time.length > 0 && flux.length === time.length && (fluxErr ?? flux).length === time.length;
  if (isOrdered && isWhole && flux.every(Number.isFinite) && Number.isFinite(sources[0].cadenceDays)) return curve;
  throw new Error(`${file.name}: the light curve breaks its own rules`);
}
