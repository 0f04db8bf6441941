import { Random } from "../../src/base/random.ts";
import { formatCsv } from "../../src/formats/csv.ts";
import { durationFor, scaledAxisFor } from "../../src/signal/orbit.ts";
import { limbDarkeningOf, transitFlux } from "../../src/signal/transit.ts";
import { BTJD_CARDS, fitsFile, fitsImage, fitsTable } from "./fits.ts";

const SIDE = 11;
const ARCSEC_PER_PIXEL = 21;
const PLACE = { raDeg: 63.4, decDeg: -50.2 };
const fluxOf = (magnitude) => 15_000 * 10 ** (-0.4 * (magnitude - 10));

/** A lopsided pair of Gaussians, summed over the pixel: on purpose not the profile that `vet` fits. */
function profileOf(random) {
  const [wide, tall, turn] = [random.uniform(0.5, 0.75), random.uniform(0.5, 0.75), random.uniform(0, 2 * Math.PI)];
  const gaussian = (x, y, a, b) => Math.exp(-((x / a) ** 2 + (y / b) ** 2) / 2) / (2 * Math.PI * a * b);
  const at = (x, y) =>
    0.85 * gaussian(x, y, wide, tall) + 0.15 * gaussian(x - 0.4 * Math.cos(turn), y - 0.4 * Math.sin(turn), 1.4, 1.4);
  return (x, y) => [-0.29, 0.29].reduce((sum, dx) => sum + at(x + dx, y - 0.29) + at(x + dx, y + 0.29), 0) / 4;
}

/**
 * One TESS sector of a Sun-like star as a pixel file, with jitter, drift and an error in its map of the sky.
 * `neighbours` are { column, row, fainter } from the target, and `host` is the one with the dip: -1 for the target.
 * `depth` is a share of the target's light, whichever star loses it.
 */
export function simulatePixels({
  seed = 1,
  magnitude = 11,
  neighbours = [],
  host = -1,
  depth = 0.001,
  periodDays = 4.3,
  sector = 1,
  cadenceMinutes = 30,
  isCutOut = false,
  // Hour by hour, about twice what the centroids of real sectors show.
  jitterPixels = 0.0006,
  hasDrift = false,
  properMotion = { raMas: 0, decMas: 0 },
}) {
  const random = new Random(seed);
  const profile = profileOf(random);
  const start = 1325 + 27.4 * (sector - 1);
  const time = Float64Array.from(
    { length: (26 * 1440) / cadenceMinutes },
    (_, at) => start + (at * cadenceMinutes) / 1440,
  );
  const target = { column: random.uniform(4.5, 5.5), row: random.uniform(4.5, 5.5) };
  const stars = [{ column: 0, row: 0, fainter: 0 }, ...neighbours].map(({ column, row, fainter }) => {
    const imageAt = (dx, dy) =>
      Float64Array.from({ length: SIDE * SIDE }, (_, at) => {
        const [x, y] = [(at % SIDE) - target.column - column - dx, Math.floor(at / SIDE) - target.row - row - dy];
        return fluxOf(magnitude + fainter) * profile(x, y);
      });
    const image = imageAt(0, 0);
    const [perColumn, perRow] = [imageAt(0.01, 0), imageAt(0, 0.01)].map((moved) =>
      moved.map((value, at) => 100 * (value - image[at])),
    );
    return { image, perColumn, perRow, depth: depth * 10 ** (0.4 * fainter) };
  });

  const limb = limbDarkeningOf(5772, "TESS");
  const radiusRatio = Math.sqrt(depth / 1.15);
  const durationDays = durationFor(periodDays, scaledAxisFor(periodDays, 1), radiusRatio, 0.3);
  const ephemeris = { periodDays, epoch: 1326.7, durationDays };
  const dip = transitFlux(time, { ...ephemeris, depth: stars[host + 1].depth, radiusRatio, impact: 0.3, limb });
  const flux = new Float32Array(time.length * SIDE * SIDE);
  const jitter = [0, 0];
  const drift = [[], []];
  const memory = Math.exp(-cadenceMinutes / 60);
  time.forEach((when, frame) => {
    for (const axis of [0, 1])
      jitter[axis] = memory * jitter[axis] + random.normal(0, jitterPixels * Math.sqrt(1 - memory ** 2));
    const [dx, dy] = [jitter[0] + 0.002 * (when - start - 13), jitter[1]];
    drift[0].push(dx);
    drift[1].push(dy);
    const sky = 100 + 30 * Math.sin(when / 2);
    for (let at = 0; at < SIDE * SIDE; at++) {
      let light = 0;
      stars.forEach(({ image, perColumn, perRow }, own) => {
        light += (own === host + 1 ? dip[frame] : 1) * (image[at] + dx * perColumn[at] + dy * perRow[at]);
      });
      const noise = Math.sqrt((light + sky + 50) / (48 * cadenceMinutes));
      flux[frame * SIDE * SIDE + at] = random.normal(light + (isCutOut ? sky : 0), noise);
    }
  });

  const turn = random.uniform(0, 2 * Math.PI);
  const [cosine, sine] = [Math.cos(turn), Math.sin(turn)];
  const years = (start + 13 + 2457000 - 2451545) / 365.25;
  const shifted = (eastArcsec, northArcsec) => [
    PLACE.raDeg + eastArcsec / 3600 / Math.cos((PLACE.decDeg * Math.PI) / 180),
    PLACE.decDeg + northArcsec / 3600,
  ];
  const [movedEast, movedNorth] = [(properMotion.raMas * years) / 1000, (properMotion.decMas * years) / 1000];
  const [raNow, decNow] = shifted(movedEast, movedNorth);
  const wcs = {
    "1CRPX": target.column + 1 + random.normal(0, 0.05),
    "2CRPX": target.row + 1 + random.normal(0, 0.05),
    "1CRVL": raNow,
    "2CRVL": decNow,
    "1CDLT": -ARCSEC_PER_PIXEL / 3600,
    "2CDLT": ARCSEC_PER_PIXEL / 3600,
    "11PC": cosine,
    "12PC": -sine,
    "21PC": sine,
    "22PC": cosine,
  };
  const offsets = neighbours.map(({ column, row }) => ({
    eastArcsec: -ARCSEC_PER_PIXEL * (cosine * column - sine * row),
    northArcsec: ARCSEC_PER_PIXEL * (sine * column + cosine * row),
  }));
  const star = { TICID: 100, TESSMAG: magnitude, TEFF: 5772, LOGG: 4.438, RADIUS: 1 };
  const motion = { PMRA: properMotion.raMas, PMDEC: properMotion.decMas };
  const aperture = stars[0].image.map((light) => (light > 0.015 * fluxOf(magnitude) && !isCutOut ? 3 : 1));
  const bytes = fitsFile(
    {
      TELESCOP: "TESS",
      SECTOR: sector,
      RA_OBJ: PLACE.raDeg,
      DEC_OBJ: PLACE.decDeg,
      ...(isCutOut ? { CREATOR: "astrocut" } : { CREATOR: "TargetPixelExporter", ...star, ...motion }),
    },
    fitsTable(
      {
        TIME: ["D", time],
        FLUX: [`${SIDE * SIDE}E`, flux, { TDIM: `(${SIDE},${SIDE})`, ...wcs }],
        ...(hasDrift && { POS_CORR1: ["E", drift[0]], POS_CORR2: ["E", drift[1]] }),
      },
      BTJD_CARDS,
    ),
    fitsImage("APERTURE", SIDE, aperture),
  );
  const rows = [
    ["ID", "ra", "dec", "pmRA", "pmDEC", "Tmag"],
    [100, PLACE.raDeg, PLACE.decDeg, properMotion.raMas, properMotion.decMas, magnitude],
    ...offsets.map(({ eastArcsec, northArcsec }, at) => [
      101 + at,
      ...shifted(eastArcsec + movedEast, northArcsec + movedNorth),
      0,
      0,
      magnitude + neighbours[at].fainter,
    ]),
  ];
  return {
    file: { name: `simulated-s${sector}_tp.fits`, bytes },
    table: { name: "neighbours.csv", bytes: Buffer.from(formatCsv(rows)) },
    offsets,
    given: { period: periodDays, epoch: 2457000 + ephemeris.epoch, duration: 24 * durationDays },
  };
}
