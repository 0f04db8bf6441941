import * as z from "zod";
import { ExovetError, messageOf } from "../base/errors.ts";
import { parseOptions } from "../base/options.ts";
import { type NamedBytes, unpack } from "../formats/bytes.ts";

/** An HTTP request, less its body. A child takes it apart, so that a large one holds up nobody else. */
export interface Upload {
  contentType: string;
  query: [name: string, value: string][];
  mostUnpackedBytes: number;
}

export interface OpenedUpload {
  /** Decompressed, by the name of their form field. A raw body is the one `file`. */
  files: Map<string, NamedBytes[]>;
  /** The query and the form's text, or the members of a JSON body. */
  fields: Record<string, unknown>;
  isJson: boolean;
}

export function withoutQuery(upload: Upload, unwanted: string): Upload {
  return { ...upload, query: upload.query.filter(([name]) => name !== unwanted) };
}

const camelCase = (name: string): string => name.replace(/[-_]([a-z])/g, (_, letter) => letter.toUpperCase());

export async function openUpload(upload: Upload, body: Buffer): Promise<OpenedUpload> {
  if (body.length === 0) {
    throw new ExovetError("usage", "The request has no body. Send a file, multipart parts named file, or JSON.");
  }
  let spareBytes = upload.mostUnpackedBytes;
  const unpacked = (name: string, packed: Uint8Array): { name: string; bytes: Buffer } => {
    const bytes = unpack({ name, bytes: packed }, upload.mostUnpackedBytes);
    spareBytes -= bytes.length;
    if (spareBytes >= 0) return { name, bytes };
    const most = upload.mostUnpackedBytes / 1e6;
    throw new ExovetError("limit", `The upload is past this server's limit of ${most} MB after decompression.`);
  };
  const entries: [string, unknown][] = withoutQuery(upload, "name").query;
  const whole = unpacked(upload.query.find(([name]) => name === "name")?.[1] ?? "The upload", body);
  const files = new Map<string, NamedBytes[]>();
  const isJson = /^application\/json\b/i.test(upload.contentType);
  if (isJson) entries.push(...Object.entries(jsonObjectIn(whole.bytes)));
  else if (/^multipart\/form-data\b/i.test(upload.contentType)) {
    spareBytes = upload.mostUnpackedBytes;
    for (const [name, part] of await formIn(whole.bytes, upload.contentType)) {
      if (typeof part === "string") entries.push([name, part]);
      else {
        if (!files.has(name)) files.set(name, []);
        files.get(name)?.push(unpacked(part.name || name, new Uint8Array(await part.arrayBuffer())));
      }
    }
  } else files.set("file", [whole]);
  const given = entries.filter(([, value]) => value !== null);
  return { files, fields: Object.fromEntries(given.map(([name, value]) => [camelCase(name), value])), isJson };
}

function jsonObjectIn(bytes: Buffer): object {
  try {
    return z.looseObject({}).parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch (error) {
    const cause = error instanceof z.ZodError ? "" : ` (${messageOf(error)})`;
    throw new ExovetError("usage", `The body is not a JSON object${cause}.`);
  }
}

async function formIn(bytes: Buffer, contentType: string): Promise<FormData> {
  try {
    return await new Response(bytes as Buffer<ArrayBuffer>, { headers: { "content-type": contentType } }).formData();
  } catch {
    throw new ExovetError("usage", "The body is not the multipart form that its Content-Type says.");
  }
}

/** Validates fields against a schema of options, first reading text as the number or switch that it stands for. */
export function optionsInFields<Schema extends z.ZodObject>(schema: Schema, fields: object): z.output<Schema> {
  const entries = Object.entries(fields).map(([name, value]) => {
    let inner = Object.hasOwn(schema.shape, name) ? schema.shape[name] : undefined;
    while (inner instanceof z.ZodOptional || inner instanceof z.ZodDefault) inner = inner.unwrap();
    if (typeof value !== "string" || !inner) return [name, value];
    if (inner.type === "boolean") return [name, value === "" || (z.stringbool().safeParse(value).data ?? value)];
    // A form sends the boxes that were left empty.
    if (value.trim() === "") return [name, undefined];
    return [name, inner.type === "number" ? Number(value) : value];
  });
  return parseOptions(schema, Object.fromEntries(entries));
}
