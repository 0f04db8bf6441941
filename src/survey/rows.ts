import * as z from "zod";
import { type ErrorKind, ExovetError } from "../base/errors.ts";
import type { ScoreResult } from "../base/result.ts";

const ROW_VERSION = 1;

const inputSchema = z.object({
  /** The star's id, or the path of a file that is scored alone. */
  key: z.string(),
  files: z.array(z.string()),
  /** Changes with the files, and with the star's rows in the tables. */
  fingerprint: z.string(),
  settings: z.record(z.string(), z.unknown()),
});

/** What a line must have to be one of a run's own. */
const rowHeadSchema = z.object({ schemaVersion: z.number(), input: inputSchema });

export type RowInput = z.output<typeof inputSchema>;

export interface Failure {
  kind: ErrorKind | "fault";
  message: string;
  files: string[];
}

/** What scoring a star's files gave. It has both where some of the files could be read and others not. */
export interface Outcome {
  result: ScoreResult | null;
  failures: Failure[];
}

export type ResultRow = ScoreResult & { input: RowInput };

export interface ErrorRow {
  schemaVersion: typeof ROW_VERSION;
  input: RowInput;
  target: { id: string | null };
  candidates: [];
  error: Failure;
}

export type Row = ResultRow | ErrorRow;

/** How every line starts, which tells a torn one from somebody else's. */
const ROW_START = `{"schemaVersion":${ROW_VERSION},"input":`;

/** The result comes last, so that a write cut short never leaves a star looking done. */
export function rowsOf({ result, failures }: Outcome, input: RowInput, id: string | null): Row[] {
  const head = { schemaVersion: ROW_VERSION, input } as const;
  const errors = failures.map((error): Row => ({ ...head, target: { id }, candidates: [], error }));
  return result ? [...errors, { ...head, ...result }] : errors;
}

export const WAYS_OUT = "Choose another --out, or add --overwrite to start afresh.";

/** Null for a line that a crash tore. */
export function parseRow(line: string, place: string): Row | null {
  let parsed: unknown;
  try {
    parsed = JSON.parse(line);
  } catch {
    // A power cut can leave zeros where the text should be.
    if (ROW_START.startsWith(line.split("\0")[0].slice(0, ROW_START.length))) return null;
  }
  const version = rowHeadSchema.safeParse(parsed).data?.schemaVersion;
  if (version === ROW_VERSION) return parsed as Row;
  const problem = version ? "comes from a newer version of exovet-fast" : "is not a result of batch or watch";
  throw new ExovetError("input", `${place} ${problem}. ${WAYS_OUT}`);
}
