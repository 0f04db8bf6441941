import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Lanes } from "./lanes.ts";

export interface Metrics {
  registry: Registry;
  count(route: string, status: number, seconds: number): void;
}

export function createMetrics(lanes: Lanes): Metrics {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
  const requests = new Counter({
    name: "exovet_requests_total",
    help: "Requests answered",
    labelNames: ["route", "status"],
    registers,
  });
  const durations = new Histogram({
    name: "exovet_request_duration_seconds",
    help: "Time from a request's headers to its answer",
    labelNames: ["route"],
    buckets: [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30, 120],
    registers,
  });
  new Gauge({
    name: "exovet_jobs",
    help: "Jobs in hand",
    labelNames: ["lane", "state"],
    registers,
    collect() {
      for (const lane of ["quick", "long"] as const) {
        for (const state of ["running", "waiting"] as const) this.set({ lane, state }, lanes[lane][state]);
      }
    },
  });
  return {
    registry,
    count(route, status, seconds) {
      requests.inc({ route, status });
      durations.observe({ route }, seconds);
    },
  };
}
