import { Random } from "../../src/base/random.ts";

const WRITERS = {
  B: [1, (buffer, value, at) => buffer.writeUInt8(value, at)],
  I: [2, (buffer, value, at) => buffer.writeInt16BE(value, at)],
  J: [4, (buffer, value, at) => buffer.writeInt32BE(value, at)],
  K: [8, (buffer, value, at) => buffer.writeBigInt64BE(BigInt(value), at)],
  E: [4, (buffer, value, at) => buffer.writeFloatBE(value, at)],
  D: [8, (buffer, value, at) => buffer.writeDoubleBE(value, at)],
};

const padded = (bytes, fill) => Buffer.concat([bytes, Buffer.alloc((2880 - (bytes.length % 2880)) % 2880, fill)]);

function header(cards) {
  const spelt = (value) => {
    if (typeof value === "string") return `'${value.replaceAll("'", "''").padEnd(8)}'`;
    return String(typeof value === "boolean" ? "FT"[Number(value)] : (value ?? ""))
      .toUpperCase()
      .padStart(20);
  };
  const lines = Object.entries(cards).map(([key, value]) => `${key.padEnd(8)}= ${spelt(value)} / a note`);
  return padded(Buffer.from([...lines, "END"].map((line) => line.padEnd(80).slice(0, 80)).join("")), " ");
}

/** A BINTABLE. `columns` maps a name to [form, values, extra cards such as { TUNIT: "d" }]; image cells are flat. */
export function fitsTable(columns, cards = {}) {
  const fields = Object.entries(columns).map(([name, [form, values, extra = {}]]) => {
    const [type, repeat] = [form.at(-1), Number(form.slice(0, -1) || 1)];
    return { name, form, values, extra, type, repeat, size: repeat * (WRITERS[type]?.[0] ?? 1) };
  });
  const rows = fields[0].values.length;
  const stride = fields.reduce((total, { size }) => total + size, 0);
  const data = Buffer.alloc(rows * stride);
  const described = {};
  let offset = 0;
  for (const [index, { name, form, values, extra, type, repeat, size }] of fields.entries()) {
    for (const [key, value] of Object.entries({ TTYPE: name, TFORM: form, ...extra }))
      described[key + (index + 1)] = value;
    for (let row = 0; row < rows; row++) {
      const at = offset + row * stride;
      if (type === "A") data.write(values[row], at, size);
      else
        for (let item = 0; item < repeat; item++)
          WRITERS[type][1](data, values[row * repeat + item], at + item * WRITERS[type][0]);
    }
    offset += size;
  }
  const shape = { BITPIX: 8, NAXIS: 2, NAXIS1: stride, NAXIS2: rows, PCOUNT: 0, GCOUNT: 1, TFIELDS: fields.length };
  return Buffer.concat([header({ XTENSION: "BINTABLE", ...shape, ...described, ...cards }), padded(data, 0)]);
}

export function fitsImage(name, width, values) {
  const data = Buffer.from(Int32Array.from(values).buffer).swap32();
  const shape = { BITPIX: 32, NAXIS: 2, NAXIS1: width, NAXIS2: values.length / width, PCOUNT: 0, GCOUNT: 1 };
  return Buffer.concat([header({ XTENSION: "IMAGE", ...shape, EXTNAME: name }), padded(data, 0)]);
}

export function fitsFile(primary, ...extensions) {
  return Buffer.concat([header({ SIMPLE: true, BITPIX: 8, NAXIS: 0, ...primary }), ...extensions]);
}

/** A noisy star with a 1% dip in ten of every hundred points; flux is near 1 and time is BTJD. */
export function dippingStar({ rows = 400, start = 1400, cadenceDays = 120 / 86400, seed = 1 } = {}) {
  const random = new Random(seed);
  const time = Array.from({ length: rows }, (_, row) => start + row * cadenceDays);
  const flux = time.map((_, row) => random.normal(row % 100 >= 40 && row % 100 < 50 ? 0.99 : 1, 5e-4));
  return { time, flux };
}

export const BTJD_CARDS = { BJDREFI: 2457000, BJDREFF: 0 };
const TESS_STAR = { TELESCOP: "TESS", SECTOR: 1, RA_OBJ: 63.4, DEC_OBJ: -69.2, TEFF: 5800, LOGG: null, RADIUS: 0 };

/** A SPOC light curve of `dippingStar`. */
export function spocFile({ tic = 123, primary = {}, columns = {}, ...star } = {}) {
  const { time, flux } = dippingStar(star);
  const table = {
    TIME: ["D", time, { TUNIT: "BJD - 2457000, days" }],
    SAP_FLUX: ["E", flux.map((value) => 9000 * value + 1000)],
    SAP_BKG: ["E", flux.map(() => 900)],
    PDCSAP_FLUX: ["E", flux.map((value) => 9000 * value)],
    PDCSAP_FLUX_ERR: ["E", flux.map(() => 4.5)],
    QUALITY: ["J", flux.map(() => 0)],
    MOM_CENTR1: ["D", flux.map((value) => 1500 + value)],
    MOM_CENTR2: ["D", flux.map(() => 700)],
    ...columns,
  };
  const cards = { CREATOR: "1 LightCurveExporterPipelineModule", OBJECT: `TIC ${tic}`, ...TESS_STAR, ...primary };
  return fitsFile(cards, fitsTable(table, { ...BTJD_CARDS, CROWDSAP: 0.9 }));
}

/** `dippingStar` at pixel (3, 2) of a 7 × 5 stamp: a target pixel file, or a cut-out with its sky left in. */
export function pixelFile({ isCutOut = false, ...star } = {}) {
  const { time, flux } = dippingStar(star);
  const share = Array.from({ length: 35 }, (_, at) =>
    Math.exp(-(((at % 7) - 3) ** 2 + (Math.floor(at / 7) - 2) ** 2) / 0.8),
  );
  const images = flux.flatMap((value, row) => share.map((part) => 1000 * part * value + (isCutOut ? 300 + row : 0)));
  const wcs = { "1CRPX": 4, "2CRPX": 3, "1CRVL": 63.4, "2CRVL": -69.2, "1CDLT": -0.005, "2CDLT": 0.005 };
  const quality = flux.map((_, row) => (row === 1 ? 32 : 0));
  const table = { TIME: ["D", time], FLUX: ["35E", images, { TDIM: "(7,5)", ...wcs }], QUALITY: ["J", quality] };
  return fitsFile(
    {
      ...TESS_STAR,
      ...(isCutOut ? { CREATOR: "astrocut" } : { CREATOR: "TargetPixelExporter", TICID: 123, PMDEC: 900 }),
    },
    fitsTable(table, { ...BTJD_CARDS, "1CRV2P": 600, "2CRV2P": 40 }),
    fitsImage(
      "APERTURE",
      7,
      share.map((part) => (part > 0.05 && !isCutOut ? 3 : 1)),
    ),
  );
}
