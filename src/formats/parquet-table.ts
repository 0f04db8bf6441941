import { parquetMetadata, parquetReadObjects, parquetSchema } from "hyparquet";
import { ExovetError, messageOf } from "../base/errors.ts";
import { checkLimit } from "../base/limits.ts";
import { ArrayTable } from "./array-table.ts";
import { gunzip } from "./bytes.ts";

export async function parseParquet(bytes: Buffer, name: string): Promise<ArrayTable> {
  const file = new Uint8Array(bytes).buffer;
  try {
    const metadata = parquetMetadata(file);
    const names = parquetSchema(metadata).children.map(({ element }) => element.name);
    const chunks = metadata.row_groups.flatMap(({ columns }) => columns.map(({ meta_data }) => meta_data));
    const total = (sizes: (bigint | undefined)[]): number =>
      sizes.reduce((sum, size) => sum + Math.abs(Number(size ?? 0)), 0);
    checkLimit("columns", names.length, name);
    checkLimit("rows", total(metadata.row_groups.map(({ num_rows }) => num_rows)), name);
    checkLimit("parquetCells", total(chunks.map((chunk) => chunk?.num_values)), name);
    checkLimit("decompressedBytes", total(chunks.map((chunk) => chunk?.total_uncompressed_size)), name);
    const compressors = { GZIP: (page: Uint8Array) => gunzip(page, name) };
    const rows = await parquetReadObjects({ file, metadata, compressors });
    return new ArrayTable(name, new Map(names.map((column) => [column, rows.map((row) => row[column])])));
  } catch (cause) {
    if (cause instanceof ExovetError) throw cause;
    const advice = "Save it again, with Snappy, gzip or no compression.";
    throw new ExovetError("input", `${name} cannot be read as Parquet (${messageOf(cause)}). ${advice}`, { cause });
  }
}
