import * as fs from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { ExovetError, messageOf } from "../base/errors.ts";
import { linesOf } from "../formats/lines.ts";
import { isLightCurveName } from "../lightcurve/files.ts";
import { lockFile } from "./lock.ts";
import { parseRow, type Row, type RowInput, WAYS_OUT } from "./rows.ts";

const SYNC_INTERVAL_MS = 1000;

export interface ResultsOptions {
  /** Rows made with other settings are refused. */
  settings: RowInput["settings"];
  overwrite?: boolean;
  /** Brings a stored row up to date in place, and says whether that changed it. */
  revise(row: Row): boolean;
}

/** A path beside the results, such as night.ranking.csv for night.jsonl. */
export const besideResults = (path: string, ending: string): string => `${path.replace(/\.jsonl?$/i, "")}.${ending}`;

/** A run's results, a row to a line. Whenever the run dies, the file holds at most one result for each key. */
export class ResultsFile {
  readonly path: string;
  /** The files of each key that has an error row. */
  readonly failed = new Map<string, string[]>();
  readonly #options: ResultsOptions;
  readonly #fingerprints = new Map<string, string>();
  readonly #unlock: () => void;
  readonly #syncTimer = setInterval(() => this.#sync(), SYNC_INTERVAL_MS).unref();
  #descriptor: number;
  #size = 0;
  #needsRewrite = false;
  #isUnsynced = false;
  #syncing: Promise<void> | null = null;
  #syncError: unknown = null;

  static async open(path: string, options: ResultsOptions): Promise<ResultsFile> {
    const status = fs.statSync(path, { throwIfNoEntry: false });
    if (status && !status.isFile())
      throw new ExovetError("usage", `--out must name a plain file, and ${path} is not one.`);
    if (/\.gz$/i.test(path) || isLightCurveName(path))
      throw new ExovetError("usage", "--out takes JSON lines, as in results.jsonl. For a table, see --ranking.");
    const file = writing(path, () => new ResultsFile(status ? fs.realpathSync(path) : path, options));
    try {
      await file.#scan();
      return file;
    } catch (error) {
      await file.close();
      throw error;
    }
  }

  private constructor(path: string, options: ResultsOptions) {
    this.path = path;
    this.#options = options;
    fs.mkdirSync(dirname(path), { recursive: true });
    this.#unlock = lockFile(path);
    this.#descriptor = fs.openSync(path, "a+");
    if (options.overwrite) fs.ftruncateSync(this.#descriptor);
    this.#size = fs.fstatSync(this.#descriptor).size;
  }

  isDone(key: string, fingerprint: string): boolean {
    return this.#fingerprints.get(key) === fingerprint && !this.failed.has(key);
  }

  async *rows(): AsyncIterable<Row> {
    for await (const row of this.#lines()) if (row) yield row;
  }

  /** Writes all of one key's rows, or none. */
  append(rows: Row[]): void {
    writing(this.path, () => {
      if (this.#syncError) throw this.#syncError;
      const bytes = Buffer.from(rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
      try {
        fs.appendFileSync(this.#descriptor, bytes);
      } catch (error) {
        fs.ftruncateSync(this.#descriptor, this.#size);
        throw error;
      }
      this.#size += bytes.length;
    });
    this.#isUnsynced = true;
    for (const row of rows) this.#note(row);
  }

  /**
   * Clears the way for these keys to be scored again, and mends what a crash left. Results that it takes out go to a
   * file beside this one, and it returns their count. Call it before the first `append`, and append nothing until it is done.
   */
  async retire(keys: Iterable<string>): Promise<number> {
    const retired = new Set([...keys].filter((key) => this.#fingerprints.has(key) || this.failed.has(key)));
    if (retired.size === 0 && !this.#needsRewrite) return 0;
    const draft = `${this.path}.partial`;
    const supersededPath = besideResults(this.path, "superseded.jsonl");
    const descriptors: { draft?: number; superseded?: number } = {};
    const seen = new Set<string>();
    let superseded = 0;
    try {
      descriptors.draft = fs.openSync(draft, "w", fs.fstatSync(this.#descriptor).mode);
      for await (const row of this.rows()) {
        const isResult = !("error" in row);
        if (!retired.has(row.input.key) && !(isResult && seen.has(row.input.key))) {
          if (isResult) seen.add(row.input.key);
          this.#options.revise(row);
          fs.appendFileSync(descriptors.draft, `${JSON.stringify(row)}\n`);
        } else if (isResult) {
          superseded++;
          descriptors.superseded ??= fs.openSync(supersededPath, "a");
          fs.appendFileSync(descriptors.superseded, `${JSON.stringify(row)}\n`);
        }
      }
      for (const descriptor of Object.values(descriptors)) fs.fsyncSync(descriptor);
      await this.#syncing;
      fs.renameSync(draft, this.path);
      fs.closeSync(this.#descriptor);
      this.#descriptor = fs.openSync(this.path, "a+");
    } catch (cause) {
      fs.rmSync(draft, { force: true });
      throw writeError(this.path, cause);
    } finally {
      for (const descriptor of Object.values(descriptors)) fs.closeSync(descriptor);
    }
    this.#size = fs.fstatSync(this.#descriptor).size;
    this.#needsRewrite = false;
    for (const key of retired) for (const index of [this.#fingerprints, this.failed]) index.delete(key);
    return superseded;
  }

  async close(): Promise<void> {
    clearInterval(this.#syncTimer);
    await this.#syncing;
    this.#sync();
    await this.#syncing;
    fs.closeSync(this.#descriptor);
    this.#unlock();
    if (this.#syncError) throw writeError(this.path, this.#syncError);
  }

  #sync(): void {
    if (!this.#isUnsynced || this.#syncing) return;
    this.#isUnsynced = false;
    this.#syncing = new Promise((resolve) =>
      fs.fdatasync(this.#descriptor, (error) => {
        this.#syncError ??= error;
        this.#syncing = null;
        resolve();
      }),
    );
  }

  #note(row: Row): void {
    const { key, files, fingerprint } = row.input;
    if ("error" in row) this.failed.set(key, files);
    else this.#fingerprints.set(key, fingerprint);
  }

  async #scan(): Promise<void> {
    const { settings, revise } = this.#options;
    for await (const row of this.#lines()) {
      if (row && !isDeepStrictEqual(row.input.settings, settings)) {
        const changes = differences(row.input.settings, settings);
        throw new ExovetError("input", `${this.path} holds results made with other options (${changes}). ${WAYS_OUT}`);
      }
      if (!row || revise(row) || (!("error" in row) && this.#fingerprints.has(row.input.key)))
        this.#needsRewrite = true;
      if (row) this.#note(row);
    }
    const last = Buffer.from("\n");
    fs.readSync(this.#descriptor, last, 0, 1, Math.max(0, this.#size - 1));
    if (last.toString() !== "\n") this.#needsRewrite = true;
  }

  /** Null stands for a line that a crash tore. */
  async *#lines(): AsyncIterable<Row | null> {
    let number = 0;
    for await (const line of linesOf(this.path)) yield parseRow(line, `${this.path}, line ${++number},`);
  }
}

function differences(stored: RowInput["settings"], wanted: RowInput["settings"]): string {
  const shown = (value: unknown): string => (value === undefined ? "not given" : JSON.stringify(value));
  return Object.keys({ ...stored, ...wanted })
    .filter((name) => !isDeepStrictEqual(stored[name], wanted[name]))
    .map((name) => `${name} was ${shown(stored[name])}, and is now ${shown(wanted[name])}`)
    .join("; ");
}

function writeError(path: string, cause: unknown): Error {
  if (cause instanceof ExovetError) return cause;
  const advice = "The results so far are safe. Once there is room and permission to write, run the same command again.";
  return new ExovetError("environment", `Cannot write ${path} (${messageOf(cause)}). ${advice}`, { cause });
}

function writing<Result>(path: string, action: () => Result): Result {
  try {
    return action();
  } catch (cause) {
    throw writeError(path, cause);
  }
}
