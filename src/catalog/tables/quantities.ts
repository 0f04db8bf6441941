import { SIGNAL_COLUMNS, STAR_COLUMNS } from "../../lightcurve/catalog-columns.ts";
import { takeRows } from "../arrays.ts";

/** What every signal needs, with the words for it. */
export const CORE_WORDS = { periodDays: "period", durationHours: "duration", depthPpm: "depth" } as const;

/**
 * A blank, or a negative marker for one, means unknown. The TOI tables' error bars are left unread: they shrink for as long
 * as a signal is followed up, so they hint at its label.
 */
// biome-ignore format: a table
export const NON_NEGATIVE_COLUMNS = {
  impact: ["tce_impact", "koi_impact", "pl_imppar", "impact", "impact_parameter"],
  radiusEarth: SIGNAL_COLUMNS.radiusEarth,
  periodError: ["tce_period_err", "koi_period_err1"],
  epochError: ["tce_time0bk_err", "tce_time0bt_err", "koi_time0bk_err1"],
  durationError: ["tce_duration_err", "koi_duration_err1"],
  depthError: ["tce_depth_err", "koi_depth_err1"],
  impactError: ["tce_impact_err", "koi_impact_err1"],
  catalogOffsetError: ["tce_dikco_msky_err", "koi_dikco_msky_err", "tce_ditco_msky_err"],
  starOffsetError: ["tce_dicco_msky_err", "koi_dicco_msky_err"],
} as const;

// biome-ignore format: a table
export const PLAIN_COLUMNS = {
  snr: SIGNAL_COLUMNS.snr,
  rogue: ["tce_rogue_flag"],
  number: ["koi_tce_plnt_num", ...SIGNAL_COLUMNS.number],
  distancePc: ["st_dist", "stellar_distance_pc", "distance_pc"],
  transits: ["tce_num_transits", "koi_num_transits"],
  robustStatistic: ["tce_robstat"],
  singleEvent: ["tce_max_sngle_ev", "koi_max_sngle_ev"],
  multipleEvent: ["tce_max_mult_ev", "koi_max_mult_ev"],
  secondaryEvent: ["tce_maxmes", "tce_ws_maxmes"],
  oddEven: ["tce_bin_oedp_stat"],
  bootstrapFalseAlarm: ["boot_fap"],
  coreAperture: ["tce_cap_stat"],
  haloAperture: ["tce_hap_stat"],
  cleanTransits: ["tce_rb_tcount0"],
  centroidMotion: ["tce_fwm_stat"],
  catalogOffset: ["tce_dikco_msky", "koi_dikco_msky", "tce_ditco_msky"],
  starOffset: ["tce_dicco_msky", "koi_dicco_msky"],
} as const;

// A star's error bars shrink once it has been followed up, so they would hint at the label.
export const STAR_QUANTITIES = ["teffK", "logg", "radiusSun", "massSun", "magnitude", "raDeg", "decDeg"] as const;

/** Counted from the table's other rows: see context.ts. */
export const CONTEXT_QUANTITIES = [
  "signalsOnStar",
  "distinctSiblings",
  "harmonicGap",
  "nearestPeriodRatio",
  "siblingSnrRatio",
  "siblingDurationMismatch",
  "periodTwins",
  "twinDepthRatio",
] as const;

/** Only these columns are ever read as measurements, so a score, flag or name that tells the label cannot get in. */
export const READ_QUANTITIES = [
  ...(Object.keys(CORE_WORDS) as (keyof typeof CORE_WORDS)[]),
  "epoch" as const,
  ...(Object.keys(NON_NEGATIVE_COLUMNS) as (keyof typeof NON_NEGATIVE_COLUMNS)[]),
  ...(Object.keys(PLAIN_COLUMNS) as (keyof typeof PLAIN_COLUMNS)[]),
  ...STAR_QUANTITIES,
];

export type ReadQuantity = (typeof READ_QUANTITIES)[number];
export type Quantity = ReadQuantity | (typeof CONTEXT_QUANTITIES)[number];

/** Columns of one length; NaN where a value is unknown. */
export type Measurements = Partial<Record<Quantity, Float64Array>> & Record<keyof typeof CORE_WORDS, Float64Array>;

/** One row of `Measurements`, with every quantity. */
export type Signal = Record<Quantity, number>;

const UNKNOWN_SIGNAL = Object.fromEntries(
  [...READ_QUANTITIES, ...CONTEXT_QUANTITIES].map((quantity) => [quantity, Number.NaN]),
) as Signal;

/** Gives each row in turn, in one object that it reuses. */
export function signalReader(measurements: Measurements): (row: number) => Signal {
  const signal = { ...UNKNOWN_SIGNAL };
  const columns = Object.entries(measurements) as [Quantity, Float64Array][];
  return (row) => {
    for (const [quantity, values] of columns) signal[quantity] = values[row];
    return signal;
  };
}

export function selectRows(measurements: Measurements, rows: readonly number[]): Measurements {
  const columns = Object.entries(measurements).map(([quantity, values]) => [quantity, takeRows(values, rows)]);
  return Object.fromEntries(columns) as Measurements;
}

/** What `--columns` can name, and a column name that the readers know it by. */
export const MAPPABLE = {
  star: "star_id",
  name: "name",
  label: "label",
  period: "period",
  epoch: "epoch",
  duration: "duration",
  depth: "depth",
  snr: "snr",
  impact: "impact",
  radius: "radius_earth",
  teff: "teff",
  logg: "logg",
  "star-radius": STAR_COLUMNS.radiusSun[0],
  "star-mass": STAR_COLUMNS.massSun[0],
  magnitude: "magnitude",
} as const;
