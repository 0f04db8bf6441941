/** MAST's name for each maker of light curves, the most trusted first. */
export const PROVENANCE_OF_AUTHOR = {
  kepler: "Kepler",
  k2: "K2",
  spoc: "SPOC",
  "tess-spoc": "TESS-SPOC",
  qlp: "QLP",
  tglc: "TGLC",
  eleanor: "GSFC-ELEANOR-LITE",
  cdips: "CDIPS",
} as const;

export const CADENCES = ["fast", "short", "long"] as const;
export const NEIGHBOUR_CATALOGUES = ["gaia", "tic"] as const;

/** The Exoplanet Archive's tables, each with a column that it must have. */
export const ARCHIVE_TABLES = {
  koi: { query: "select * from cumulative", column: "kepoi_name" },
  tce: { query: "select * from q1_q17_dr25_tce", column: "tce_period" },
  "tce-dr24": { query: "select * from q1_q17_dr24_tce", column: "tce_period" },
  toi: { query: "select * from toi", column: "toi" },
  stellar: {
    query: "select kepid,teff,logg,feh,radius,radius_err1,mass,kepmag,ra,dec from q1_q17_dr25_ks",
    column: "kepid",
  },
} as const;

export type Author = keyof typeof PROVENANCE_OF_AUTHOR;
export type Cadence = (typeof CADENCES)[number];
export type NeighbourCatalogue = (typeof NEIGHBOUR_CATALOGUES)[number];
export type ArchiveTable = keyof typeof ARCHIVE_TABLES;

export interface ProductChoice {
  /** Sectors, quarters or campaigns; all of them if absent. */
  sectors?: readonly number[];
  /** If absent, the most trusted that each sector has. */
  author?: Author;
  /** Fast is 20 s, short 1 or 2 minutes, long the full frames or 30 minutes. */
  cadence?: Cadence;
}

export type ReportProgress = (done: number, total: number, detail?: string) => void;
