import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Random } from "../../src/base/random.ts";
import { formatCsv } from "../../src/formats/csv.ts";

/** Three regimes, by rising period. */
export const REGIMES = [
  { periodDays: 1.5, durationHours: 2, depthPpm: 100 },
  { periodDays: 20, durationHours: 4, depthPpm: 20_000 },
  { periodDays: 300, durationHours: 12, depthPpm: 600 },
];

/** Two signals to a star. Deep ones are false positives; of the rest, the weak ones are still candidates. */
export function population(count, seed = 1) {
  const random = new Random(seed);
  const near = (value) => value * 10 ** random.normal(0, 0.1);
  return Array.from({ length: count }, (_, row) => {
    const regime = REGIMES[row % 3];
    const [depthPpm, snr] = [near(regime.depthPpm), random.uniform(8, 40)];
    return {
      regime: row % 3,
      star: 1000 + (row >> 1),
      number: 1 + (row % 2),
      periodDays: near(regime.periodDays),
      durationHours: near(regime.durationHours),
      depthPpm,
      snr,
      radiusSun: near(1),
      label: depthPpm > 5000 ? "FALSE POSITIVE" : snr < 18 ? "CANDIDATE" : "CONFIRMED",
    };
  });
}

export const TCE = {
  kepid: "star",
  tce_plnt_num: "number",
  tce_period: "periodDays",
  tce_duration: "durationHours",
  tce_depth: "depthPpm",
  tce_model_snr: "snr",
  tce_sradius: "radiusSun",
};

/** `layout` gives each column's field, or a function of the signal. */
export function csvOf(signals, layout = TCE) {
  const cells = (signal) =>
    Object.values(layout).map((field) => (typeof field === "string" ? signal[field] : field(signal)));
  return formatCsv([Object.keys(layout), ...signals.map(cells)]);
}

export function fileIn(folder, name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}
