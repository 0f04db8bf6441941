import { type Calibration, calibrated } from "./model.ts";

export const UNCALIBRATED: Calibration = { slope: 1, offset: 0 };

/** Platt scaling on held-out rows, which undoes the class weights. A weak pull towards no change steadies small sets. */
export function fitCalibration(isPlanet: readonly boolean[], logOdds: readonly number[]): Calibration {
  const fit = { ...UNCALIBRATED };
  for (let step = 0; step < 100; step++) {
    let [bySlope, byOffset, slopeSlope, slopeOffset, offsetOffset] = [fit.slope - 1, fit.offset, 1, 0, 1];
    logOdds.forEach((x, row) => {
      const probability = calibrated(fit, x);
      const [error, curvature] = [probability - Number(isPlanet[row]), probability * (1 - probability)];
      bySlope += error * x;
      byOffset += error;
      slopeSlope += curvature * x * x;
      slopeOffset += curvature * x;
      offsetOffset += curvature;
    });
    const determinant = slopeSlope * offsetOffset - slopeOffset ** 2;
    const slopeStep = (offsetOffset * bySlope - slopeOffset * byOffset) / determinant;
    const offsetStep = (slopeSlope * byOffset - slopeOffset * bySlope) / determinant;
    // Newton's full step can overshoot from an overconfident start.
    const scale = Math.min(1, 0.1 / Math.hypot(slopeStep, offsetStep / 5));
    fit.slope -= scale * slopeStep;
    fit.offset -= scale * offsetStep;
  }
  return fit;
}
