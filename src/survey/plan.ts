import { basename, dirname, relative, resolve } from "node:path";
import { ExovetError } from "../base/errors.ts";
import { version } from "../base/package.ts";
import { sha256 } from "../classifier/model.ts";
import { refuseToOverwrite } from "../formats/write.ts";
import { readSignalTable, type SignalTable } from "../lightcurve/signal-table.ts";
import { readStarTable, type StarTable } from "../lightcurve/star-table.ts";
import { markKnown } from "../pipeline/known.ts";
import { type KnownTable, readKnownTables, starNameOf } from "../pipeline/known-tables.ts";
import { modelsHash, portableModel } from "./models.ts";
import type { SurveyOptions } from "./options.ts";
import type { Pool } from "./pool.ts";
import { ResultsFile } from "./results-file.ts";
import { type Outcome, type Row, type RowInput, rowsOf } from "./rows.ts";
import type { Target } from "./targets.ts";
import type { Engine } from "./tasks/prepare.ts";
import type { FilesJob } from "./tasks/score-files.ts";

interface Tables {
  candidates: SignalTable | null;
  stars: StarTable | null;
  known: KnownTable[];
}

/** One target's job, and what its rows will say of their input. */
export interface Assignment {
  id: string | null;
  input: RowInput;
  job: FilesJob;
}

/** A run's options and tables, read once, from which each target's job is cut. */
export class Plan {
  readonly engine: Engine;
  readonly known: KnownTable[];
  readonly #options: SurveyOptions;
  readonly #tables: Tables;
  readonly #ownFiles: string[];
  readonly #science: FilesJob["options"];
  readonly #settings: RowInput["settings"];

  static async read(options: SurveyOptions): Promise<Plan> {
    const { candidates, stars, known = [] } = options.score;
    for (const output of [options.out, options.ranking])
      refuseToOverwrite(output, [candidates, stars, options.list, ...known]);
    const tables = {
      candidates: candidates === undefined ? null : await readSignalTable(candidates),
      stars: stars === undefined ? null : await readStarTable(stars),
      known: await readKnownTables(known),
    };
    const nameless =
      tables.candidates?.hasStarIds === false ? candidates : tables.known.find((table) => !table.hasStarIds)?.path;
    if (nameless) {
      const advice = "Add a column such as tic_id, kepid or star_id.";
      throw new ExovetError("input", `${nameless} does not say which star each signal is of. ${advice}`);
    }
    return new Plan(options, tables);
  }

  private constructor(options: SurveyOptions, tables: Tables) {
    const { candidates, stars, known, model, backend, threads, ...science } = options.score;
    this.engine = { model: portableModel(model), backend };
    this.known = tables.known;
    this.#options = options;
    this.#tables = tables;
    this.#ownFiles = [options.out, options.ranking, options.list, candidates, stars, ...(known ?? [])].flatMap(
      (path) => (path ? resolve(path) : []),
    );
    this.#science = { ...science, ...this.engine };
    const modes = {
      vet: options.vet || undefined,
      eachFile: options.eachFile || undefined,
      candidates: candidates === undefined ? undefined : true,
    };
    this.#settings = JSON.parse(
      JSON.stringify({ version, model: modelsHash(model), ...modes, ...science, ...options.read }),
    );
  }

  /** Tables and rankings may lie among the light curves. */
  isOwnFile(path: string): boolean {
    return this.#ownFiles.includes(path) || /\.ranking\.(?:csv|parquet)$/.test(path);
  }

  /** The pool must work first, so that `--overwrite` discards nothing in vain. Where this fails, it closes the pool. */
  async openResults(pool: Pool): Promise<ResultsFile> {
    const { out, overwrite } = this.#options;
    try {
      await pool.fill();
      return await ResultsFile.open(out, { settings: this.#settings, overwrite, revise: (row) => this.#mark(row) });
    } catch (error) {
      pool.close();
      throw error;
    }
  }

  /** Null for a star that the table of candidates does not list, where there is no search. */
  assign({ id, curves, pixels }: Target): Assignment | null {
    const { out, eachFile, read, vet: isVet = false } = this.#options;
    const paths = curves.map(({ path }) => path);
    const name = starNameOf(id, paths[0]);
    const listed = this.#tables.candidates?.of(name);
    const problems = listed?.unusable.map(({ message }) => message) ?? [];
    if (listed?.signals.length === 0 && problems.length === 0 && !this.#science.search) {
      if (id !== null) return null;
      problems.push(`${paths[0]} does not name its star, and the table of candidates has no star called ${name}.`);
    }
    const shares = { candidates: listed?.signals, stars: this.#tables.stars?.starOf(name) };
    const extras = isVet ? pixels.filter((file) => !curves.includes(file)) : [];
    const stamps = [...curves, ...extras].map(({ path, stamp }) => [basename(path), stamp]);
    const input = {
      // Relative, so that moving the data and the results together changes nothing.
      key: id !== null && !eachFile ? id : relative(dirname(out), paths[0]),
      files: paths,
      fingerprint: sha256(JSON.stringify([stamps, shares])).slice(0, 12),
      settings: this.#settings,
    };
    const options = { ...this.#science, ...shares, ...(isVet && { pixels: extras.map(({ path }) => path) }) };
    return { id, input, job: { paths, read, isVet, options, problems } };
  }

  /** Options that no star could be scored with end the run. */
  rowsFor({ id, input }: Assignment, outcome: Outcome): Row[] {
    const misuse = outcome.failures.find(({ kind }) => kind === "usage");
    if (misuse) throw new ExovetError("usage", misuse.message);
    const rows = rowsOf(outcome, input, id);
    for (const row of rows) this.#mark(row);
    return rows;
  }

  /** Known signals are marked here and not in the scoring, so that a newer table costs no scoring. */
  #mark(row: Row): boolean {
    if ("error" in row || this.known.length === 0) return false;
    const marks = (): string => JSON.stringify(row.candidates.map(({ known }) => known));
    const before = marks();
    markKnown(row, this.known);
    return marks() !== before;
  }
}
