import { setTimeout as sleep } from "node:timers/promises";
import type { HttpBindings } from "@hono/node-server";
import { Hono } from "hono";
import { routePath } from "hono/route";
import type { Logger } from "../src/survey/log.ts";
import { isLoopback, refuseForeigners, requireKey } from "./access.ts";
import { openApiDocument } from "./openapi.ts";
import { pages } from "./pages/pages.ts";
import { HttpError, problemOf, problemResponse } from "./problem.ts";
import type { Route, Services } from "./route.ts";
import catalog from "./routes/catalog.ts";
import jobs from "./routes/jobs.ts";
import operations from "./routes/operations.ts";
import score from "./routes/score.ts";
import type { ServerSettings } from "./settings.ts";

const ROUTES: Route[] = [...score, ...jobs, ...catalog, ...operations];
/** A client that tries again at once would otherwise take the cores from the jobs that were let in. */
const REFUSAL_DELAY_MS = 100;
const PROBES = ["/healthz", "/readyz", "/metrics"];

export type App = Hono<{ Bindings: HttpBindings }>;

interface AppParts {
  settings: ServerSettings;
  keys: string[];
  services: Services;
  log: Logger;
  stop: AbortSignal;
}

export function createApp({ settings, keys, services, log, stop }: AppParts): App {
  const app: App = new Hono();
  app.use(async (context, next) => {
    const startMs = performance.now();
    const { outgoing } = context.env;
    outgoing.setHeader("x-content-type-options", "nosniff");
    await next();
    if (stop.aborted) outgoing.setHeader("connection", "close");
    const ms = Math.round(10 * (performance.now() - startMs)) / 10;
    // The route's pattern, never the URL or the headers: a client may put a key in either.
    const route = routePath(context, -1);
    const { status } = context.res;
    services.metrics.count(route, status, ms / 1000);
    if (status !== 200 || !PROBES.includes(route))
      log.info({ method: context.req.method, route, status, ms }, "request");
  });
  if (isLoopback(settings.host)) app.use(refuseForeigners(settings.allowHost));
  app.use((context, next) => {
    if (stop.aborted && context.req.path !== "/healthz") throw new HttpError(503, "The server is shutting down.");
    return next();
  });

  const guard = requireKey(keys);
  for (const { method, path, isOpen, handle } of ROUTES) {
    const pattern = path.replace(/\{(\w+)\}/g, ":$1");
    if (!isOpen) app.on(method, pattern, guard);
    app.on(method, pattern, (context) => handle(context, services));
  }
  app.get("/openapi.json", (context) => context.json(openApiDocument(ROUTES)));
  app.route("/", pages(ROUTES, keys.length > 0));

  app.notFound((context) => {
    const method = ROUTES.find(({ path }) => path === context.req.path)?.method.toUpperCase();
    if (!method) return problemResponse(problemOf(new HttpError(404, "There is no such route. /docs lists them.")));
    context.env.outgoing.setHeader("allow", method);
    return problemResponse(problemOf(new HttpError(405, `This route takes ${method}.`)));
  });
  app.onError(async (error) => {
    const problem = problemOf(error);
    if (problem.status === 429) await sleep(REFUSAL_DELAY_MS);
    if (problem.status >= 500 && !(error instanceof HttpError)) log.error({ err: error }, "failure");
    return problemResponse(problem);
  });
  return app;
}
