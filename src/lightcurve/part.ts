import { ExovetError } from "../base/errors.ts";
import { counted } from "../base/text.ts";
import { type ColumnView, decodeDoubles, rescaled, viewOfNumbers } from "../formats/column-view.ts";
import type { Aliases, Keywords, Table } from "../formats/columns.ts";
import {
  CENTROID_NAMES,
  chosenColumn,
  errorColumn,
  namedFluxColumn,
  namedTimeColumn,
  QUALITY_NAMES,
  unnamedColumn,
} from "./find-columns.ts";
import { convertFlux, fluxKindNamed, levelOf, settleFluxKind } from "./flux-kind.ts";
import { missionNamed, qualityMask } from "./missions.ts";
import type { PixelFile } from "./pixels.ts";
import { gatherPoints, type PointColumns, type Points, withoutStrayTimes } from "./points.ts";
import type { FluxKind, ReadOptions } from "./read-options.ts";
import { missionInHeader, sectorInHeader, starInHeader } from "./star.ts";
import { catalogueOf, MISSION_OF_CATALOGUE, starIdInHeader } from "./star-id.ts";
import { mostlyNumbers } from "./stray-cells.ts";
import { readTimes } from "./time-column.ts";
import { cadenceOf } from "./time-system.ts";
import type { ListedSignal, Mission, Source, Star, TimeSystem } from "./types.ts";

/** How to get a light curve out of a table. What is left out is worked out from the columns' names and values. */
export interface Recipe {
  product: string;
  table: Table;
  /** Where the star is described, if not in the table's own keywords. */
  header?: Keywords;
  /** Where the header has none. */
  id?: string | null;
  time?: Aliases;
  flux?: Aliases;
  /** What the product's flux columns hold, unless a column's name or unit says otherwise. */
  fluxKind?: FluxKind;
  /** Where the flux column has no errors under its own name. */
  fluxErr?: Aliases;
  /** Sky light in the unit of the flux. */
  background?: Aliases;
  /** Matches the flux columns from which the neighbours' light has been taken out. */
  corrected?: RegExp;
  /** Where the flags are not one column of the table. */
  quality?: ColumnView;
  /** Bits that the product adds to the mission's, by the name of the mask. */
  extraMask?: Record<string, number>;
  /** Where files overlap, the lowest wins. */
  rank?: number;
  signals?: ListedSignal[];
  pixels?: PixelFile;
  warnings?: string[];
}

/** One file's light curve. */
export interface Part {
  id: string | null;
  mission: Mission | null;
  star: Star;
  timeSystem: TimeSystem;
  points: Points;
  /** What the flux was divided by. */
  level: number;
  dumpTimes: Float64Array;
  source: Source;
  rank: number;
  signals: ListedSignal[];
  pixels?: PixelFile;
  warnings: string[];
}

/** A sound file with nothing usable in it, which need not stop the star's other files. */
export class NoPointsError extends ExovetError {
  constructor(name: string, cause: string) {
    super("input", `${name} has no usable points: ${cause}.`);
  }
}

export function readPart(recipe: Recipe, options: ReadOptions): Part {
  const { table, header = table.keywords } = recipe;
  const warnings = [...(recipe.warnings ?? [])];
  const timeAt = findColumn(table, "time", options.timeColumn, recipe.time);
  const fluxAt = findColumn(table, "flux", options.fluxColumn, recipe.flux);
  if (timeAt === fluxAt) {
    const advice = "Give both --time-column and --flux-column.";
    throw new ExovetError("input", `${table.name}: column ${table.columns[timeAt]} cannot be both. ${advice}`);
  }
  if (table.rowCount === 0) throw new NoPointsError(table.name, "it has no rows");

  const headerMission = missionInHeader(header);
  const id = starIdInHeader(header, headerMission) ?? recipe.id ?? null;
  const catalogue = catalogueOf(id);
  const stated = missionNamed(options.mission) ?? headerMission ?? (catalogue && MISSION_OF_CATALOGUE[catalogue]);
  const { time, timeSystem, mission } = readTimes(
    { table, header, column: timeAt, mission: stated },
    options,
    warnings,
  );
  const { kind, divisor, ...fluxColumns } = readFlux(recipe, fluxAt, options, warnings);
  const quality = recipe.quality ?? optionalView(table, QUALITY_NAMES);
  const mask = qualityMask(mission, options.quality) | (recipe.extraMask?.[options.quality ?? "default"] ?? 0);
  const [centroidColumn, centroidRow] = CENTROID_NAMES.map((names) => optionalView(table, names));
  const columns = { time, ...fluxColumns, quality, centroidColumn, centroidRow };
  const { points: gathered, dumpTimes, masked, averaged, medianFlux } = gatherPoints(columns, mask, mission !== null);

  const points = withoutStrayTimes(gathered);
  const fluxColumn = table.columns[fluxAt];
  const count = points.time.length;
  if (count === 0) {
    const flagged = "every point has a quality flag (--quality none keeps them)";
    throw new NoPointsError(table.name, masked > 0 ? flagged : `no row has both a time and a value in ${fluxColumn}`);
  }
  checkTimesAreDays(points.time, table.name);
  const warn = (problem: string): number => warnings.push(`${table.name}: ${problem}.`);
  if (masked > count / 4) warn(`quality flags drop ${masked} of ${masked + count} points; --quality none keeps them`);
  const strays = gathered.time.length - count;
  if (strays > 0) warn(`left out ${counted(strays, "point")} at times far from all the others`);
  if (averaged > 0) warn(`${counted(averaged, "point")} with repeated times but different fluxes were averaged`);
  if (medianFlux < 0) warn(`the median of ${fluxColumn} is negative, so dips keep their sign but not their depth`);

  const share = table.keywords.number("CROWDSAP");
  const source: Source = {
    name: table.name,
    product: recipe.product,
    sector: sectorInHeader(header),
    fluxColumn,
    fluxKind: kind,
    timeColumn: table.columns[timeAt],
    qualityMask: quality ? mask >>> 0 : null,
    startTime: points.time[0],
    endTime: points.time[count - 1],
    cadenceDays: cadenceOf(points.time),
    isDilutionCorrected: (recipe.corrected ?? /pdc/i).test(fluxColumn),
    targetFluxShare: share !== null && share > 0 && share <= 1 ? share : null,
  };
  const { rank = 1, signals = [], pixels } = recipe;
  const [star, level] = [starInHeader(header), medianFlux * divisor];
  return { id, mission, star, timeSystem, points, level, dumpTimes, source, rank, signals, pixels, warnings };
}

function checkTimesAreDays(time: Float64Array, name: string): void {
  const [first, last] = [time[0], time[time.length - 1]];
  if (last - first < 1e5 && Math.abs(first) < 1e7) return;
  const advice = 'If they are in another unit, name the column after it, as in "time_seconds".';
  throw new ExovetError("input", `${name} has times from ${first} to ${last}, which cannot be days. ${advice}`);
}

function findColumn(table: Table, role: "time" | "flux", choice?: string, usual: Aliases = []): number {
  if (choice !== undefined) return chosenColumn(table, choice);
  if (table.has(usual)) return table.indexOf(usual);
  const named = role === "time" ? namedTimeColumn(table) : namedFluxColumn(table);
  return named >= 0 ? named : unnamedColumn(table, role);
}

// A cell that is not a number only costs its own point a side value.
function optionalView(table: Table, aliases: Aliases = []): ColumnView | undefined {
  const column = table.indexOf(aliases);
  return column < 0 ? undefined : table.viewAt(column, () => {});
}

type FluxColumns = Pick<PointColumns, "flux" | "fluxErr" | "background" | "uncorrectedFlux"> & {
  kind: FluxKind;
  divisor: number;
};

function readFlux(recipe: Recipe, column: number, options: ReadOptions, warnings: string[]): FluxColumns {
  const { table } = recipe;
  const name = table.columns[column];
  const ownErrors = errorColumn(table, column);
  const errorAt = ownErrors >= 0 ? ownErrors : table.indexOf(recipe.fluxErr ?? []);
  const fluxErr = errorAt < 0 ? undefined : table.viewAt(errorAt, () => {});
  const named = fluxKindNamed(`${name} ${table.unitAt(column)}`);
  const stated = options.fluxKind ?? (named === "flux" ? null : named) ?? recipe.fluxKind;
  const sides = {
    background: optionalView(table, recipe.background),
    uncorrectedFlux: /pdcsap/i.test(name) ? optionalView(table, "sap_flux") : undefined,
  };
  if (stated === "flux" && recipe.fluxKind === "flux") {
    return {
      kind: stated,
      divisor: 1,
      flux: table.viewAt(column),
      fluxErr,
      ...sides,
    };
  }

  const values = mostlyNumbers(table, column, warnings);
  const level = levelOf(values);
  const isBlank = Number.isNaN(level.median);
  const kind = stated ?? (isBlank ? "flux" : settleFluxKind(named, values, `${table.name}: column ${name}`, warnings));
  const errors = fluxErr ? decodeDoubles(fluxErr) : unnamedErrors(table, column, level.spread);
  const divisor = convertFlux(kind, level, values, errors);
  // Next to normalised flux, the side columns are still in counts.
  const onScale = (view?: ColumnView): ColumnView | undefined =>
    view && kind === "flux" && level.median > 2 ? rescaled(view, 1 / divisor, 0) : undefined;
  return {
    kind,
    divisor,
    flux: viewOfNumbers(values),
    fluxErr: errors ? viewOfNumbers(errors) : undefined,
    background: onScale(sides.background),
    uncorrectedFlux: onScale(sides.uncorrectedFlux),
  };
}

/** Without names, the column after the flux holds its errors if they are positive and about as large as its scatter. */
function unnamedErrors(table: Table, flux: number, spread: number): Float64Array | null {
  if (table.hasHeader || flux + 1 >= table.columns.length) return null;
  const values = table.numbersAt(flux + 1, () => {});
  const { median, spansZero } = levelOf(values);
  return median > 0 && median < 10 * spread && !spansZero ? values : null;
}
