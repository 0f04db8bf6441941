import type { Manifest } from "../classifier/manifest.ts";
import { calibrated } from "../classifier/model.ts";

const STEPS = 300;
const STEP_SIZE = 1;
/** Holds the fit near "no change" where the rows are few: it weighs as much as this many rows. */
const PRIOR_ROWS = 3;

/** The temperature and class biases that make the labels most likely. `labels` are class indices. */
export function fitCalibration(logits: number[][], labels: number[]): Manifest["calibration"] {
  let logTemperature = 0;
  let bias = [0, 0, 0];
  for (let step = 0; step < STEPS; step++) {
    const temperature = Math.exp(logTemperature);
    let temperatureSlope = PRIOR_ROWS * logTemperature;
    const biasSlopes = bias.map((shift) => PRIOR_ROWS * shift);
    logits.forEach((row, at) => {
      calibrated(row, { temperature, bias }).forEach((chance, label) => {
        const error = chance - Number(label === labels[at]);
        biasSlopes[label] += error;
        temperatureSlope -= (error * row[label]) / temperature;
      });
    });
    const rate = STEP_SIZE / (logits.length + PRIOR_ROWS);
    logTemperature -= (rate * temperatureSlope) / 2;
    bias = bias.map((shift, label) => shift - rate * biasSlopes[label]);
  }
  return { temperature: Math.exp(logTemperature), bias };
}
