import { readFileSync } from "node:fs";
import { Hono } from "hono";
import { packagePath } from "../../src/base/package.ts";
import type { Route } from "../route.ts";
import { docsPage } from "./docs.ts";
import { homePage } from "./home.ts";

const POLICY =
  "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; " +
  "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const ASSETS = [
  { path: "/app.js", file: "server/public/app.js", type: "text/javascript" },
  { path: "/app.css", file: "server/public/app.css", type: "text/css" },
  { path: "/example.csv.gz", file: "examples/simulated-planet.csv.gz", type: "application/gzip" },
];

/** What a browser opens. It needs no key, and loads nothing from elsewhere. */
export function pages(routes: Route[], needsKey: boolean): Hono {
  const app = new Hono();
  const headers = { "content-security-policy": POLICY };
  app.get("/", (context) => context.html(homePage(needsKey), 200, headers));
  app.get("/docs", (context) => context.html(docsPage(routes), 200, headers));
  for (const { path, file, type } of ASSETS) {
    app.get(path, (context) => context.body(readFileSync(packagePath(file)), 200, { "content-type": type }));
  }
  return app;
}
