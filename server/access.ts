import { createHash, timingSafeEqual } from "node:crypto";
import { readFileSync } from "node:fs";
import { BlockList, isIP } from "node:net";
import type { MiddlewareHandler } from "hono";
import { ExovetError } from "../src/base/errors.ts";
import { onPath } from "../src/formats/bytes.ts";
import { HttpError } from "./problem.ts";

const SHORTEST_KEY = 16;

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet("127.0.0.0", 8);
LOOPBACK.addAddress("::1", "ipv6");

export function isLoopback(host: string): boolean {
  const address = host.replace(/^\[(.*)\]$/, "$1");
  if (!isIP(address)) return address.toLowerCase() === "localhost";
  return LOOPBACK.check(address, isIP(address) === 6 ? "ipv6" : "ipv4");
}

export function readApiKeys(file: string | undefined): string[] {
  const keysIn = (text: string): string[] => text.replace(/^\s*#.*$/gm, "").match(/[^\s,]+/g) ?? [];
  const filed = file === undefined ? [] : keysIn(onPath(file, () => readFileSync(file, "utf8")));
  if (file !== undefined && filed.length === 0) throw new ExovetError("input", `${file} holds no API key.`);
  const keys = [...keysIn(process.env.EXOVET_API_KEYS ?? ""), ...filed];
  if (keys.some((key) => key.length < SHORTEST_KEY)) {
    const advice = "Make one with: openssl rand -hex 24";
    throw new ExovetError("input", `An API key needs at least ${SHORTEST_KEY} characters. ${advice}`);
  }
  return keys;
}

const digest = (key: string): Buffer => createHash("sha256").update(key).digest();

export function requireKey(keys: string[]): MiddlewareHandler {
  const digests = keys.map(digest);
  return (context, next) => {
    if (keys.length === 0) return next();
    const bearer = /^Bearer +(\S+)$/i.exec(context.req.header("authorization") ?? "")?.[1];
    const offered = digest(bearer ?? context.req.header("x-api-key") ?? "");
    if (digests.some((known) => timingSafeEqual(known, offered))) return next();
    throw new HttpError(401, "This server needs an API key, sent as Authorization: Bearer KEY.");
  };
}

/** Any web page can make a browser call loopback, directly or under a name that it points there. */
export function refuseForeigners(allowedHosts: string[]): MiddlewareHandler {
  const allowed = new Set(allowedHosts.map((host) => host.toLowerCase()));
  const parsed = (url: string): URL | null => (URL.canParse(url) ? new URL(url) : null);
  return (context, next) => {
    const own = parsed(`http://${context.req.header("host") ?? ""}`);
    if (!own || !(isLoopback(own.hostname) || allowed.has(own.hostname))) {
      throw new HttpError(403, "This server answers only to localhost. Behind a proxy, start it with --allow-host.");
    }
    const origin = context.req.header("origin");
    const caller = origin === undefined ? own : parsed(origin);
    if (caller && (caller.host === own.host || allowed.has(caller.hostname))) return next();
    throw new HttpError(403, "This server takes no requests from other sites' pages.");
  };
}
