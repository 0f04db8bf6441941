import type { Star } from "./types.ts";

/**
 * The names that candidate tables give their columns: Kepler's TCE and KOI tables, the TOI table of the Exoplanet
 * Archive, ExoFOP's TOI and CTOI tables, SPOC's tcestats and people's own. Case and punctuation do not count.
 */
// biome-ignore format: a table
export const SIGNAL_COLUMNS = {
  name: ["kepoi_name", "toi", "full_toi_id", "ctoi", "tceid", "pl_name", "koi", "signal", "candidate", "planet", "name"],
  /** A signal's number among its star's. */
  number: ["tce_plnt_num", "tce"],
  periodDays: ["koi_period", "tce_period", "pl_orbper", "period_days", "period_d", "orbital_period_days", "period", "orbital_period", "per", "p"],
  epoch: [
    "koi_time0bk", "tce_time0bk", "tce_time0bt", "koi_time0", "tce_time0", "pl_tranmid", "epoch_bjd", "transit_epoch_bjd",
    "midpoint_bjd", "bjd0", "epoch", "t0", "tc", "transit_epoch", "transit_time", "midpoint",
  ],
  durationHours: [
    "koi_duration", "tce_duration", "pl_trandurh", "pl_trandur", "duration_hours", "duration_hrs", "duration_h",
    "duration", "transit_duration", "dur", "tdur", "t14",
  ],
  depthPpm: ["koi_depth", "tce_depth", "pl_trandep", "depth_ppm", "depth", "transit_depth"],
  snr: ["koi_model_snr", "tce_model_snr", "planet_snr", "snr", "tce_max_mult_ev"],
  radiusEarth: ["koi_prad", "tce_prad", "pl_rade", "planet_radius_r_earth", "radius_earth"],
  disposition: ["koi_disposition", "tfopwg_disp", "tfopwg_disposition", "av_training_set", "disposition", "tess_disposition", "user_disposition", "label"],
} as const satisfies Record<string, readonly string[]>;

/** Columns of star ids, by the catalogue that their bare numbers belong to. */
export const STAR_ID_COLUMNS = {
  KIC: ["kepid", "kic", "kic_id", "keplerid"],
  TIC: ["tic_id", "tid", "tic", "tess_id"],
  EPIC: ["epic", "epic_id", "epic_hostname"],
  unstated: ["star_id", "target_id", "star", "target", "hostname", "host", "id"],
} as const;

// biome-ignore format: a table
export const STAR_COLUMNS: Record<keyof Star, readonly string[]> = {
  teffK: ["koi_steff", "tce_steff", "st_teff", "stellar_eff_temp_k", "teff_k", "teff"],
  logg: ["koi_slogg", "tce_slogg", "st_logg", "Stellar log(g) (cm/s^2)", "logg"],
  radiusSun: ["koi_srad", "tce_sradius", "st_rad", "stellar_radius_r_sun", "radius_sun", "stellar_radius", "star_radius", "r_star"],
  radiusSunError: ["koi_srad_err1", "tce_sradius_err", "st_raderr1", "stellar_radius_r_sun_err", "radius_sun_error", "radius_sun_err", "e_rad"],
  massSun: ["koi_smass", "st_mass", "stellar_mass_m_sun", "mass_sun", "stellar_mass", "star_mass", "m_star"],
  magnitude: ["koi_kepmag", "kepmag", "st_tmag", "tess_mag", "tmag", "magnitude", "mag"],
  raDeg: ["ra_deg", "ra"],
  decDeg: ["dec_deg", "dec"],
};
