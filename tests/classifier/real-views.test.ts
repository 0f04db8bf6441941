import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { binViews } from "../../src/classifier/binning.ts";
import { readTable } from "../../src/formats/table.ts";
import { readLightCurve } from "../../src/lightcurve/read.ts";
import { prepareStar } from "../../src/pipeline/prepare.ts";
import { foldCurve } from "../../src/signal/fold.ts";
import { mean, standardDeviation } from "../../src/stats/descriptive.ts";
import { readDataset } from "../../src/training/dataset.ts";
import { hasRealData, realData } from "../support/real-data.ts";

const correlation = (x, y) =>
  (mean(x.map((value, at) => value * y[at])) - mean(x) * mean(y)) / (standardDeviation(x) * standardDeviation(y));

describe.skipIf(!hasRealData)("published views (needs EXOVET_DATA)", () => {
  it("match ours, folded at their own ephemerides, wherever the SNR is over 30", async () => {
    const { examples, binning } = await readDataset(realData("views/kepler-dr24"));
    const epochs = (await readTable(realData("views/kepler-dr24/index.csv"))).numbers("epoch_bjd");
    const found = [];
    for (const [row, { starId, known, views }] of examples.entries()) {
      const folder = realData(`curves/kepler/KIC${starId}`);
      if (!(known.snr > 30) || !existsSync(folder)) continue;
      const ephemeris = { period: known.periodDays, epoch: epochs[row], duration: known.durationHours };
      const { detrended } = await prepareStar(await readLightCurve(folder), ephemeris);
      const ours = binViews(binning, foldCurve(detrended.curve, ephemeris.period, ephemeris.epoch), ephemeris.duration);
      found.push({
        starId,
        period: ephemeris.period,
        snr: known.snr,
        correlation: correlation(ours.global, views.global),
      });
    }
    expect(found.length).toBeGreaterThan(10);
    expect(found.filter((row) => !(row.correlation >= 0.9))).toEqual([]);
  });
});
