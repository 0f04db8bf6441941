import type { PixelFile } from "./pixels.ts";

export type Mission = "Kepler" | "K2" | "TESS";

/** What is known of a star. Null means unknown: an unknown star is never taken for the Sun. */
export interface Star {
  teffK: number | null;
  /** log10 of the surface gravity in cm/s². */
  logg: number | null;
  radiusSun: number | null;
  radiusSunError: number | null;
  massSun: number | null;
  /** In the mission's own band. */
  magnitude: number | null;
  raDeg: number | null;
  decDeg: number | null;
}

export interface TimeSystem {
  /** As the file has it, such as "BTJD", "BKJD", "BJD", "MJD" or "unknown". */
  name: string;
  /** What was added to the file's times to make them Julian dates; 0 where the system is unknown. */
  offsetDays: number;
  isBarycentric: boolean;
}

/** One file's part of a light curve. */
export interface Source {
  name: string;
  /** Such as "TESS SPOC" or "text". */
  product: string;
  /** The sector, quarter or campaign. */
  sector: number | null;
  fluxColumn: string;
  /** How the column's numbers were read, such as "flux", "ppm" or "mag". */
  fluxKind?: string;
  timeColumn: string;
  qualityMask: number | null;
  startTime: number;
  endTime: number;
  cadenceDays: number;
  /** True for a piece of the same unbroken series as the file before, with which it shares its flux scale. */
  continuesPrevious?: boolean;
  /** Whether the neighbours' light has already been taken out of the flux. */
  isDilutionCorrected: boolean;
  /** The target's share of the light in the aperture. */
  targetFluxShare: number | null;
}

/** A signal that a table or a Data Validation file lists. */
export interface ListedSignal {
  /** Such as "KIC 11442793"; a bare number where the table does not name the catalogue; null where it has no ids. */
  starId: string | null;
  name: string;
  /** Null for a single transit. */
  periodDays: number | null;
  /** BJD where the table's layout tells the time system; else as given. */
  epoch: number;
  durationHours: number;
  depthPpm: number | null;
  disposition: string | null;
  /** Holds only what is known. */
  star: Partial<Star>;
}

/** One star's usable points. All arrays have one length; time rises strictly; time and flux are finite. */
export interface LightCurve {
  /** Such as "TIC 25155310". */
  id: string | null;
  mission: Mission | null;
  star: Star;
  /** Julian dates in days, or the file's own numbers where `timeSystem.name` is "unknown". */
  time: Float64Array;
  timeSystem: TimeSystem;
  /** Relative flux: each file's median is 1 (or each series', see `continuesPrevious`), and a transit is a dip. */
  flux: Float32Array;
  /** On the scale of `flux`; NaN where a point has none. */
  fluxErr: Float32Array | null;
  /** Flux-weighted centroid in pixels, less a constant per file; NaN where a point has none. */
  centroid: { column: Float32Array; row: Float32Array } | null;
  /** Sky light in the aperture, on the scale of `flux`; NaN where a point has none. */
  background: Float32Array | null;
  /** Where `flux` is PDCSAP: the SAP flux, on the scale of `flux`; NaN where a point has none. */
  uncorrectedFlux?: Float32Array;
  /** When the reaction wheels were unloaded, on the scale of `time`. */
  momentumDumpTimes: Float64Array;
  /** In order of time. */
  sources: Source[];
  warnings: string[];
  /** The signals that the files themselves list, as Data Validation time series do. */
  listedSignals?: ListedSignal[];
  /** The pixel files among those that were read. */
  pixels?: PixelFile[];
}
