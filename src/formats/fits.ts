import { ExovetError } from "../base/errors.ts";
import { checkLimit, LIMITS } from "../base/limits.ts";
import { startsWith } from "./bytes.ts";
import { columnView, decodeDoubles } from "./column-view.ts";
import { CARD_BYTES, FitsHeader } from "./fits-header.ts";
import { damaged, FitsTable } from "./fits-table.ts";

const BLOCK_BYTES = 2880;
const END = Buffer.from("END ").readInt32BE();
const TYPE_OF_BITPIX: Record<number, string> = { 8: "B", 16: "I", 32: "J", 64: "K", [-32]: "E", [-64]: "D" };

/** A header and data unit: one part of a FITS file. */
export interface Hdu {
  header: FitsHeader;
  /** The first axis varies fastest. */
  axes: number[];
  data: Buffer;
}

export function isFits(bytes: Buffer): boolean {
  return startsWith(bytes, "SIMPLE  =");
}

/** A FITS file, whose parts are found as they are asked for and never copied. */
export class FitsFile {
  readonly name: string;
  readonly primary: FitsHeader;
  readonly #bytes: Buffer;
  readonly #hdus: Hdu[] = [];
  #next = 0;

  constructor(bytes: Buffer, name: string) {
    if (!isFits(bytes)) throw new ExovetError("input", `${name} is not a FITS file.`);
    this.name = name;
    this.#bytes = bytes;
    this.primary = this.#readHdu().header;
  }

  *hdus(): Generator<Hdu> {
    for (let index = 0; index < this.#hdus.length || this.#hasMore(); index++) {
      yield this.#hdus[index] ?? this.#readHdu();
    }
  }

  *tables(): Generator<FitsTable> {
    for (const { header, axes, data } of this.hdus()) {
      if (header.text("XTENSION") === "BINTABLE") yield new FitsTable(this.name, header, axes, data);
    }
  }

  firstTable(): FitsTable {
    for (const table of this.tables()) return table;
    const advice = "It may be an image, or a download that was cut short.";
    throw new ExovetError("input", `${this.name} is a FITS file with no binary table. ${advice}`);
  }

  /** The values of the image with this EXTNAME, with its header; null where there is none. */
  image(extensionName: string): (Hdu & { values: Float64Array }) | null {
    for (const hdu of this.hdus()) {
      const { header, axes, data } = hdu;
      if (header.text("XTENSION") !== "IMAGE" || header.text("EXTNAME")?.toUpperCase() !== extensionName) continue;
      const bits = header.number("BITPIX") ?? 8;
      const rows = axes.length > 0 ? axes.reduce((product, axis) => product * axis) : 0;
      if (rows * Math.abs(bits) > 8 * data.length) throw damaged(this.name, "an image is larger than its data");
      checkLimit("cells", rows, this.name);
      const view = columnView(data, {
        type: TYPE_OF_BITPIX[bits],
        offset: 0,
        stride: Math.abs(bits) / 8,
        rows,
        scale: header.number("BSCALE") ?? 1,
        zero: header.number("BZERO") ?? 0,
      });
      return { ...hdu, values: decodeDoubles(view) };
    }
    return null;
  }

  // The standard allows other records after the last part.
  #hasMore(): boolean {
    const start = this.#bytes.toString("latin1", this.#next, this.#next + 9);
    return start !== "" && "XTENSION=".startsWith(start);
  }

  #readHdu(): Hdu {
    checkLimit("fitsParts", this.#hdus.length + 1, this.name);
    const headerEnd = this.#findEnd();
    const header = new FitsHeader(this.#bytes.toString("latin1", this.#next, headerEnd));
    const count = (key: string, fallback?: number): number => {
      const value = header.number(key) ?? fallback;
      if (value !== undefined && Number.isInteger(value) && value >= 0 && value < 2 ** 32) return value;
      throw damaged(this.name, `its ${key} is missing or not a count`);
    };
    const bits = header.number("BITPIX") ?? 0;
    if (!TYPE_OF_BITPIX[bits]) throw damaged(this.name, "its BITPIX is not one that FITS allows");
    const axes: number[] = [];
    for (let axis = 1, axisCount = count("NAXIS"); axis <= axisCount; axis++) axes.push(count(`NAXIS${axis}`));
    const cells = axes.length > 0 && !axes.includes(0) ? axes.reduce((product, axis) => product * axis) : 0;
    const size = (Math.abs(bits) / 8) * (cells + (this.#next > 0 ? count("PCOUNT", 0) : 0));
    const start = padded(headerEnd + CARD_BYTES);
    if (size > 0 && start + size > this.#bytes.length) throw this.#cutShort();
    const hdu = { header, axes, data: this.#bytes.subarray(start, start + size) };
    this.#next = padded(start + size);
    this.#hdus.push(hdu);
    return hdu;
  }

  #findEnd(): number {
    const last = Math.min(this.#bytes.length - CARD_BYTES, this.#next + LIMITS.headerLines.most * CARD_BYTES);
    let at = this.#next;
    for (; at <= last; at += CARD_BYTES) {
      if (this.#bytes[at] === END >> 24 && this.#bytes.readInt32BE(at) === END) return at;
    }
    checkLimit("headerLines", (at - this.#next) / CARD_BYTES, this.name);
    throw this.#cutShort();
  }

  #cutShort(): ExovetError {
    const problem = `it ends after ${this.#bytes.length} bytes, before what its header announces`;
    return new ExovetError("input", `${this.name} is truncated: ${problem}. Download or copy it again.`);
  }
}

const padded = (bytes: number): number => Math.ceil(bytes / BLOCK_BYTES) * BLOCK_BYTES;
