import { ExovetError } from "../base/errors.ts";
import { checkLimit } from "../base/limits.ts";
import type { Part } from "./part.ts";
import { rejoinPieces } from "./pieces.ts";
import { type Points, SERIES, takeRows } from "./points.ts";
import { STAR_FIELDS } from "./star.ts";
import { catalogueOf } from "./star-id.ts";
import type { LightCurve } from "./types.ts";

/** Joins one star's files. Where they overlap, the better product at the shorter cadence is kept. */
export function stitch(parts: Part[], warnings: string[] = []): LightCurve {
  const named = checkOneStar(parts);
  checkTimesAgree(parts);
  const byMerit = parts.toSorted(
    (a, b) => a.rank - b.rank || cadenceClass(a) - cadenceClass(b) || b.points.time.length - a.points.time.length,
  );
  const kept: Part[] = [];
  for (const part of byMerit) {
    const rest = kept.reduce<Part | null>((left, better) => left && withoutOverlap(left, better), part);
    if (rest) kept.push(rest);
    else warnings.push(`${part.source.name} is left out: another file covers the same times.`);
  }
  kept.sort((a, b) => a.source.startTime - b.source.startTime);
  rejoinPieces(kept);
  const { time, flux, fluxErr, centroidColumn: column, centroidRow: row, background, uncorrectedFlux } = join(kept);

  // Later releases have better stellar values, and newer files come last.
  const star = { ...kept[kept.length - 1].star };
  for (const part of [...kept.toReversed(), ...byMerit])
    for (const field of STAR_FIELDS) star[field] ??= part.star[field];
  const signals = byMerit.reduce((most, part) => (part.signals.length > most.signals.length ? part : most)).signals;
  const pixels = parts.flatMap((part) => part.pixels ?? []);
  return {
    id: named?.id ?? null,
    mission: named?.mission ?? kept.find((part) => part.mission)?.mission ?? null,
    star,
    time,
    timeSystem: { ...kept[0].timeSystem, isBarycentric: kept.every((part) => part.timeSystem.isBarycentric) },
    flux,
    fluxErr: fluxErr ?? null,
    centroid: column && row ? { column, row } : null,
    background: background ?? null,
    momentumDumpTimes: Float64Array.from(new Set(kept.flatMap((part) => [...part.dumpTimes]))).sort(),
    sources: kept.map((part) => part.source),
    warnings: [...warnings, ...kept.flatMap((part) => part.warnings)],
    ...(uncorrectedFlux && { uncorrectedFlux }),
    ...(pixels.length > 0 && { pixels }),
    ...(signals.length > 0 && { listedSignals: signals }),
  };
}

/** Returns a file that names the star. A common name cannot be checked against a catalogue's number. */
function checkOneStar(parts: Part[]): Part | undefined {
  const numbered = parts.filter(({ id }) => catalogueOf(id));
  const named = numbered.length > 0 ? numbered : parts.filter(({ id }) => id);
  const other = named.find(({ id }) => id?.toLowerCase() !== named[0].id?.toLowerCase());
  if (!other) return named[0];
  const stars = [named[0], other].map(({ source, id }) => `${source.name} is ${id}`).join(", but ");
  throw new ExovetError("input", `These files are of different stars: ${stars}. Give one star's files, or use batch.`);
}

function checkTimesAgree(parts: Part[]): void {
  const unknown = parts.find(({ timeSystem }) => timeSystem.name === "unknown");
  const known = parts.find(({ timeSystem }) => timeSystem.name !== "unknown");
  if (!unknown || !known) return;
  const problem = `${unknown.source.name} does not say what its times count from, so it cannot join ${known.source.name}`;
  throw new ExovetError("input", `${problem}. Name its time column after its system, such as "btjd" or "mjd".`);
}

const cadenceClass = ({ source }: Part): number => Math.round(2 * Math.log2(source.cadenceDays || 1));

function withoutOverlap(part: Part, better: Part): Part | null {
  const [own, other] = [part.source, better.source];
  // At one cadence, only the same exposures are repeats. Else a point repeats any that falls in its exposure.
  const isSameCadence = Math.abs(cadenceClass(part) - cadenceClass(better)) <= 1;
  const reach = (isSameCadence ? 0.25 : 0.5) * Math.max(own.cadenceDays, other.cadenceDays);
  if (own.startTime > other.endTime || own.endTime < other.startTime) return part;
  // What a pipeline left out of a sector was bad, and another product's points should not fill the gap.
  const isSameSector = own.sector !== null && own.sector === other.sector && own.product !== other.product;
  const { time } = part.points;
  const taken = better.points.time;
  let next = 0;
  const rows = Uint32Array.from(time.keys()).filter((row) => {
    if (isSameSector && time[row] >= other.startTime && time[row] <= other.endTime) return false;
    while (next < taken.length && taken[next] < time[row] - reach) next++;
    return !(taken[next] <= time[row] + reach);
  });
  if (rows.length === time.length) return part;
  if (rows.length === 0) return null;
  const points = takeRows(part.points, rows);
  return { ...part, points, source: { ...own, startTime: points.time[0], endTime: points.time[rows.length - 1] } };
}

function join(parts: Part[]): Points {
  if (parts.length === 1) return parts[0].points;
  const count = parts.reduce((total, { points }) => total + points.time.length, 0);
  checkLimit("pointsPerStar", count, "This light curve");
  const joined = { time: new Float64Array(count) } as Points;
  for (const series of SERIES) if (parts.some(({ points }) => points[series])) joined[series] = new Float32Array(count);
  let at = 0;
  for (const { points } of parts) {
    joined.time.set(points.time, at);
    for (const series of SERIES) {
      const values = points[series];
      if (values) joined[series]?.set(values, at);
      else joined[series]?.fill(Number.NaN, at, at + points.time.length);
    }
    at += points.time.length;
  }
  const { time } = joined;
  if (parts.every(({ source }, index) => index === 0 || source.startTime > parts[index - 1].source.endTime))
    return joined;
  return takeRows(
    joined,
    Uint32Array.from(time.keys()).sort((a, b) => time[a] - time[b]),
  );
}
