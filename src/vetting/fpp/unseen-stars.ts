import type { ContrastCurve } from "../../lightcurve/contrast-curve.ts";
import { lengthOf, placeInGalaxy } from "../../lightcurve/sky.ts";
import type { Mission, Star } from "../../lightcurve/types.ts";
import { brightnessAt, SUN_TEFF_K } from "../../signal/orbit.ts";
import { mean, sum } from "../../stats/descriptive.ts";
import type { Field } from "../neighbours/field.ts";
import { type Location, sigmasFrom } from "../pixels/locate.ts";
import { opticsOf } from "../pixels/psf.ts";
import type { Host } from "./host.ts";

export interface Surroundings {
  mission: Mission | null;
  star: Star;
  location: Location | null;
  field: Field | null;
  contrast: ContrastCurve | null;
}

/** By how much fainter than the target they are, in the kernel's steps of a quarter of a magnitude. */
export interface UnseenStars {
  /** The share of bound companions that could be the source. */
  companions: Float64Array;
  /** Other stars that could be, per magnitude. */
  background: Float64Array;
  assumptions: string[];
}

const MAGNITUDES = Array.from({ length: 57 }, (_, step) => step / 4);
const RINGS = 100;
const ANGLES = 64;
const INNERMOST_ARCSEC = 0.002;
const SUN_ABSOLUTE_MAGNITUDE = 4.4;
/** The sine of the latitude taken for a star of unknown place: 10°, which is on the crowded side. */
const USUAL_HEIGHT = 0.17;

/** The likelihood of a source this many σ from the dip, 1 at the dip. Its tails allow for a bad fit. */
export const likelihoodAt = (sigmas: number): number => (1 + sigmas ** 2 / 10) ** -6;

/** The stars that no table or image has shown, and that the centroids do not rule out. */
export function unseenStars(surroundings: Surroundings, host: Host): UnseenStars {
  const { mission, star, location } = surroundings;
  const assumptions: string[] = [];
  const magnitude = star.magnitude ?? (mission === "TESS" ? 11 : 14);
  if (star.magnitude === null) assumptions.push(`The star's magnitude is not known, so it is taken as ${magnitude}.`);
  const { raDeg, decDeg } = star;
  const place = raDeg === null || decDeg === null ? null : placeInGalaxy({ raDeg, decDeg });
  if (!place) assumptions.push("The star's place is not known, so its field is taken as 10° from the Galaxy's plane.");
  const light = (host.radiusSun ** 2 * brightnessAt(host.teffK)) / brightnessAt(SUN_TEFF_K);
  const parsecs = 10 * Math.sqrt(light) * 10 ** ((magnitude - SUN_ABSOLUTE_MAGNITUDE) / 5);

  const { apertureRadius, arcsecPerPixel } = opticsOf(mission);
  const outermost = apertureRadius * arcsecPerPixel + (location ? lengthOf(location) : 0);
  const logStep = Math.log(outermost / INNERMOST_ARCSEC) / RINGS;
  const fitsAt = ringLikelihood(location);
  const rings = Array.from({ length: RINGS }, (_, ring) => {
    const arcsec = INNERMOST_ARCSEC * Math.exp((ring + 0.5) * logStep);
    const [inner, outer] = [ring === 0 ? 0 : arcsec * Math.exp(-logStep / 2), arcsec * Math.exp(logStep / 2)];
    const fits = fitsAt(arcsec);
    return {
      seenMagnitudes: faintestSeenAt(arcsec, surroundings),
      area: fits * Math.PI * (outer ** 2 - inner ** 2),
      companions: fits * (companionsWithin(outer * parsecs) - companionsWithin(inner * parsecs)),
    };
  });
  const unseen = (fainter: number, part: "area" | "companions"): number =>
    sum(rings.map((ring) => (fainter >= ring.seenMagnitudes ? ring[part] : 0)));
  return {
    companions: Float64Array.from(MAGNITUDES, (fainter) => unseen(fainter, "companions")),
    background: Float64Array.from(
      MAGNITUDES,
      (fainter) => unseen(fainter, "area") * starsAt(magnitude + fainter, place),
    ),
    assumptions,
  };
}

function ringLikelihood(location: Location | null): (arcsec: number) => number {
  if (!location) return () => 1;
  const sigmasTo = sigmasFrom(location);
  const turns = Array.from({ length: ANGLES }, (_, step) => (2 * Math.PI * step) / ANGLES);
  return (arcsec) =>
    mean(
      turns.map((turn) =>
        likelihoodAt(sigmasTo({ eastArcsec: arcsec * Math.cos(turn), northArcsec: arcsec * Math.sin(turn) })),
      ),
    );
}

/** How much fainter than the target a star at this separation would still have been seen. */
function faintestSeenAt(arcsec: number, { field, contrast }: Surroundings): number {
  // Gaia parts equal stars from about an arcsecond, and loses fainter ones in the glare farther out.
  const listed = field && arcsec <= field.reachArcsec ? Math.min(field.depthMagnitudes, 4 * (arcsec - 1)) : 0;
  const points = contrast?.points ?? [];
  const next = points.findIndex(({ separationArcsec }) => separationArcsec >= arcsec);
  if (next < 1) return listed;
  const [inner, outer] = [points[next - 1], points[next]];
  const share = (arcsec - inner.separationArcsec) / (outer.separationArcsec - inner.separationArcsec);
  return Math.max(listed, inner.magnitudes + share * (outer.magnitudes - inner.magnitudes));
}

/** The share of wide companions closer than this, for the log-normal separations of Raghavan et al. (2010). */
function companionsWithin(au: number): number {
  return 1 / (1 + (50 / au) ** 0.5);
}

/** Stars per square arcsecond and magnitude: a rough fit to counts from the Galaxy's pole to its plane. */
function starsAt(magnitude: number, place: ReturnType<typeof placeInGalaxy> | null): number {
  const { height, towardCentre } = place ?? { height: USUAL_HEIGHT, towardCentre: 0 };
  const perSquareDegreeAt15 = (90 * Math.exp(0.7 * towardCentre)) / Math.max(Math.abs(height), 0.04) ** 1.4;
  const slope = magnitude < 15 ? 0.33 : 0.2;
  return (perSquareDegreeAt15 * 10 ** (slope * (Math.min(magnitude, 23) - 15))) / 3600 ** 2;
}
