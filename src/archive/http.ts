import { setTimeout as sleep } from "node:timers/promises";
import { EnvHttpProxyAgent, fetch } from "undici";
import { ExovetError, messageOf } from "../base/errors.ts";
import { version } from "../base/package.ts";
import { drain } from "../formats/bytes.ts";

export interface Archive {
  name: string;
  /** The environment variable that replaces `url`. */
  setting: string;
  url: string;
}

export interface ArchiveRequest {
  archive: Archive;
  path: string;
  query?: Record<string, string>;
  /** Makes it a POST. */
  form?: Record<string, string>;
}

/** A failure that another attempt may not meet. */
export class PassingFailure extends Error {
  readonly waitMs: number | undefined;

  constructor(message: string, waitMs?: number) {
    super(message);
    this.waitMs = waitMs;
  }
}

const ATTEMPTS = 4;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 60_000;

/** How long an archive may stay silent, or keep a query running. */
export function timeoutMs(): number {
  const seconds = Number(process.env.EXOVET_TIMEOUT_SECONDS || 300);
  if (seconds > 0 && seconds <= 86400) return Math.ceil(1000 * seconds);
  throw new ExovetError("usage", "EXOVET_TIMEOUT_SECONDS must be a number of seconds, up to a day.");
}

export function refusal({ name }: Archive, message: string): ExovetError {
  return new ExovetError(
    "environment",
    `${name} refused the request: ${message.replace(/\s+/g, " ").trim().slice(0, 300)}`,
  );
}

/** Sends a request until `read` accepts the reply. Archives report errors in the body too, so `read` must look. */
export async function request<Result>(
  asked: ArchiveRequest,
  read: (body: Buffer) => Result | Promise<Result>,
): Promise<Result> {
  const url = urlOf(asked);
  for (let attempt = 1; ; attempt++) {
    try {
      return await read(await send(url, asked));
    } catch (cause) {
      if (!(cause instanceof PassingFailure)) throw cause;
      if (attempt === ATTEMPTS) {
        const problem = `${asked.archive.name} (${url.host}) failed ${ATTEMPTS} times: ${cause.message.replace(/\.$/, "")}`;
        throw new ExovetError("environment", `${problem}. Check the network and HTTPS_PROXY, or try later.`, { cause });
      }
      await sleep(Math.min(cause.waitMs ?? FIRST_WAIT_MS * 3 ** (attempt - 1), LONGEST_WAIT_MS));
    }
  }
}

function urlOf({ archive, path, query }: ArchiveRequest): URL {
  const address = (process.env[archive.setting] || archive.url).replace(/\/$/, "") + path;
  if (!/^https?:/.test(address) || !URL.canParse(address)) {
    throw new ExovetError("usage", `${archive.setting} must be an http or https URL.`);
  }
  const url = new URL(address);
  url.search = new URLSearchParams(query).toString();
  return url;
}

let agent: EnvHttpProxyAgent | undefined;

async function send(url: URL, { archive, form }: ArchiveRequest): Promise<Buffer> {
  // Node's own fetch ignores HTTPS_PROXY and NO_PROXY.
  agent ??= new EnvHttpProxyAgent({ headersTimeout: timeoutMs(), bodyTimeout: timeoutMs() });
  try {
    const reply = await fetch(url, {
      dispatcher: agent,
      headers: { "user-agent": `exovet-fast/${version}` },
      ...(form && { method: "POST", body: new URLSearchParams(form) }),
    });
    const body = reply.body ? await drain(reply.body, `A reply from ${archive.name}`) : Buffer.alloc(0);
    if (reply.ok) return body;
    const status = `HTTP ${reply.status} ${reply.statusText}`;
    if (reply.status < 500 && reply.status !== 408 && reply.status !== 429) {
      throw refusal(archive, `${status}. ${errorInBody(body) ?? ""}`);
    }
    const seconds = Number(reply.headers.get("retry-after") ?? Number.NaN);
    throw new PassingFailure(status, seconds >= 0 ? 1000 * seconds : undefined);
  } catch (error) {
    if (error instanceof ExovetError || error instanceof PassingFailure) throw error;
    throw new PassingFailure(messageOf((error as Error).cause ?? error) || "the connection failed");
  }
}

/** The message of a TAP service's error document, or of the Exoplanet Archive's older plain-text one. */
export function errorInBody(body: Buffer): string | null {
  const start = body.toString("utf8", 0, 4000).trim();
  const tap = /<INFO[^>]*value="ERROR"[^>]*>(?:\s*<!\[CDATA\[)?([^<\]]*)/.exec(start);
  return tap?.[1] ?? (start.startsWith("ERROR") ? start.replaceAll("<br>", " ") : null);
}
