import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { ExovetError } from "../base/errors.ts";
import { unpack } from "../formats/bytes.ts";
import { FitsFile } from "../formats/fits.ts";
import { store } from "./cache.ts";
import { type Archive, PassingFailure, refusal, request, timeoutMs } from "./http.ts";

const MAST: Archive = { name: "MAST", setting: "EXOVET_MAST_URL", url: "https://mast.stsci.edu" };
const PAGE_ROWS = 20_000;
const MOST_PAGES = 1000;
const POLL_MS = 500;
const FITS_BLOCK_BYTES = 2880;

const replySchema = z.object({
  status: z.string(),
  msg: z.string().nullish(),
  data: z.array(z.record(z.string(), z.unknown())).nullish(),
  paging: z.object({ pagesFiltered: z.number().nullish() }).nullish(),
});

export type MastRow = Record<string, unknown>;

/** Every row that one of MAST's services gives, over all its pages. */
export async function invoke(service: string, params: object): Promise<MastRow[]> {
  const pages: MastRow[][] = [];
  for (let page = 1; page <= MOST_PAGES; page++) {
    const { data, paging } = await finishedPage({ service, params, format: "json", pagesize: PAGE_ROWS, page });
    pages.push(data ?? []);
    if (!data?.length || page >= (paging?.pagesFiltered ?? 1)) return pages.flat();
  }
  throw new ExovetError("limit", `MAST's reply runs past the limit of ${MOST_PAGES} pages.`);
}

/** MAST answers EXECUTING until a query is done, and expects the same request again. */
async function finishedPage(call: object): Promise<z.output<typeof replySchema>> {
  const asked = { archive: MAST, path: "/api/v0/invoke", form: { request: JSON.stringify(call) } };
  for (const deadline = performance.now() + timeoutMs(); performance.now() < deadline; await sleep(POLL_MS)) {
    const reply = await request(asked, (body) => {
      try {
        return replySchema.parse(JSON.parse(body.toString()));
      } catch {
        throw new PassingFailure("its reply is not the JSON that it documents");
      }
    });
    if (reply.status === "COMPLETE") return reply;
    if (reply.status !== "EXECUTING") throw refusal(MAST, reply.msg || reply.status);
  }
  const problem = `MAST was still running the query after ${timeoutMs() / 1000} s`;
  throw new ExovetError("environment", `${problem}. Try later, or raise EXOVET_TIMEOUT_SECONDS.`);
}

/** Downloads a FITS file, unless the cache has it. */
export async function download(uri: string, name: string, path: string): Promise<string> {
  if (existsSync(path)) return path;
  const asked = { archive: MAST, path: "/api/v0.1/Download/file", query: { uri } };
  return store(path, await request(asked, (bytes) => wholeFits(name, bytes)));
}

// The missions' own files fail their CHECKSUM cards, so only the structure can be checked.
function wholeFits(name: string, bytes: Buffer): Buffer {
  try {
    const content = unpack({ name, bytes });
    const file = new FitsFile(content, name);
    if ([...file.tables()].length > 0 && content.length % FITS_BLOCK_BYTES === 0) return bytes;
  } catch (cause) {
    if (!(cause instanceof ExovetError) || cause.kind === "limit") throw cause;
  }
  throw new PassingFailure(`what it sent for ${name} is not a whole FITS file`);
}
