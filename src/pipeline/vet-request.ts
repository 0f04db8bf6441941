import { ExovetError } from "../base/errors.ts";
import { checkLimit } from "../base/limits.ts";
import { DEFAULT_SEED } from "../base/random.ts";
import { type NamedBytes, readBytes } from "../formats/bytes.ts";
import { type ContrastCurve, parseContrastCurve } from "../lightcurve/contrast-curve.ts";
import { isFolder } from "../lightcurve/files.ts";
import { bareId, type NeighbourTable, parseNeighbourTable } from "../lightcurve/neighbour-table.ts";
import { pixelFilesIn } from "../lightcurve/pixel-files.ts";
import { type PixelFile, parsePixelFile } from "../lightcurve/pixels.ts";
import type { ProperMotion } from "../lightcurve/sky.ts";
import type { LightCurve } from "../lightcurve/types.ts";
import { DEFAULT_THRESHOLDS, type Thresholds } from "../vetting/conclusion.ts";
import { findTarget } from "../vetting/neighbours/field.ts";
import { type Stamp, stampOf } from "../vetting/pixels/stamp.ts";
import type { VetOptions } from "./vet-options.ts";

/** The options of `vet`, with their files read. */
export interface VetRequest {
  stamps: Stamp[];
  neighbours: NeighbourTable | null;
  contrast: ContrastCurve | null;
  cleared: string[];
  thresholds: Thresholds;
  seed: number;
  warnings: string[];
}

export async function settleVetRequest(curve: LightCurve, options: VetOptions): Promise<VetRequest> {
  const warnings: string[] = [];
  const neighbours = options.neighbours === undefined ? null : await load(options.neighbours, parseNeighbourTable);
  const thresholds = { ...DEFAULT_THRESHOLDS };
  for (const name of Object.keys(thresholds) as (keyof Thresholds)[])
    thresholds[name] = options[name] ?? thresholds[name];
  return {
    neighbours,
    cleared: clearedIn(options, neighbours),
    contrast: options.contrast === undefined ? null : await load(options.contrast, parseContrastCurve),
    stamps: await stampsFor(
      curve,
      options,
      (neighbours && findTarget(neighbours, curve))?.properMotion ?? null,
      warnings,
    ),
    thresholds,
    seed: options.seed ?? DEFAULT_SEED,
    warnings,
  };
}

async function load<Parsed extends object>(
  given: string | NamedBytes | Parsed,
  parse: (file: NamedBytes) => Parsed | Promise<Parsed>,
): Promise<Parsed> {
  if (typeof given === "string") return parse(await readBytes(given));
  return "bytes" in given ? parse(given) : given;
}

function clearedIn({ cleared = [] }: VetOptions, table: NeighbourTable | null): string[] {
  const ids = [cleared]
    .flat()
    .flatMap((list) => list.split(","))
    .map((id) => id.trim())
    .filter(Boolean);
  if (ids.length === 0) return ids;
  if (!table) throw new ExovetError("usage", "Cleared neighbours need the table that lists them: give --neighbours.");
  const listed = new Set(table.stars.map(({ id }) => bareId(id)));
  const unknown = ids.find((id) => !listed.has(bareId(id)));
  if (unknown) throw new ExovetError("input", `The cleared neighbour ${unknown.slice(0, 60)} is not in ${table.name}.`);
  return ids;
}

function filesOf(path: string): string[] {
  const files = isFolder(path) ? pixelFilesIn([path]) : [path];
  if (files.length === 0) throw new ExovetError("input", `The folder ${path} holds no pixel file.`);
  return files;
}

async function stampsFor(
  curve: LightCurve,
  { pixels = [] }: VetOptions,
  motion: ProperMotion | null,
  warnings: string[],
): Promise<Stamp[]> {
  const given = [pixels].flat().flatMap((own): (typeof own)[] => (typeof own === "string" ? filesOf(own) : [own]));
  checkLimit("filesPerStar", given.length, "This set of pixel files");
  const stamps: Stamp[] = [];
  for (const own of [...(curve.pixels ?? []), ...given]) {
    const file = await load<PixelFile>(own, parsePixelFile);
    // The same exposures twice, even at another cadence, would be counted as independent.
    const middle = file.time[file.time.length >> 1];
    if (stamps.some(({ time }) => time[0] <= middle && middle <= time[time.length - 1])) continue;
    const stamp = stampOf(file, curve, motion);
    if (stamp) stamps.push(stamp);
    else warnings.push(`${file.name} does not say where on the sky its pixels are, so they cannot place a dip.`);
  }
  return stamps;
}
