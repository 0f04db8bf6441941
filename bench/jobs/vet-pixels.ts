// Difference images on simulated pixels, and on the real pixel files. The argument is the count of each kind.
import { readdirSync } from "node:fs";
import { parseLightCurve, readLightCurve, vet } from "exovet-fast";
import { Random } from "../../src/base/random.ts";
import { simulatePixels } from "../../tests/support/pixels.ts";
import { hasRealData, realData } from "../../tests/support/real-data.ts";
import { printTable } from "../support/timing.ts";

const REAL = [
  {
    signal: "KOI-608.01, off target",
    file: "kplr005562784",
    period: 25.33709016,
    epoch: 2455025.91451,
    duration: 9.664,
  },
  {
    signal: "KOI-6771.01, off target",
    file: "kplr006804648",
    period: 0.700606479,
    epoch: 2454964.59767,
    duration: 0.993,
  },
  {
    signal: "Kepler-10 b, saturated",
    file: "kplr011904151",
    period: 0.837491225,
    epoch: 2454964.574858,
    duration: 1.796,
  },
];

async function trial(random: Random, isOnTarget: boolean) {
  const starAt = (pixels: number, fainter: number) => {
    const turn = random.uniform(0, 2 * Math.PI);
    return { column: pixels * Math.cos(turn), row: pixels * Math.sin(turn), fainter };
  };
  // On target, the nearest neighbour may be anywhere, and the brighter star.
  const nearest = isOnTarget
    ? starAt(random.uniform(0.3, 3), random.uniform(-1.5, 4))
    : starAt(1, random.uniform(0, 4.5));
  const magnitude = random.uniform(9, 13);
  const { file, given } = simulatePixels({
    seed: random.integer(2 ** 31),
    magnitude,
    neighbours: [
      nearest,
      starAt(random.uniform(2, 5), random.uniform(0, 4)),
      starAt(random.uniform(1, 5), random.uniform(2, 5)),
    ],
    host: isOnTarget ? -1 : 0,
    depth: random.logUniform(6e-4, 4e-3) * 10 ** (0.25 * (magnitude - 11)),
    periodDays: random.logUniform(1, 12),
    isCutOut: random.uniform() < 0.3,
  });
  const [{ snr, tests }] = (await vet(await parseLightCurve([file]), given)).candidates;
  const failed = tests.filter(({ status }) => status === "fail").map(({ name }) => name);
  return { snr, failed, hasRun: tests.find(({ name }) => name === "difference-image").status !== "not-run" };
}

export default async function ([count = "300"]: string[]): Promise<void> {
  const random = new Random(5);
  const rows = [];
  for (const isOnTarget of [false, true]) {
    const trials = [];
    while (trials.length < Number(count)) trials.push(await trial(random, isOnTarget));
    for (const [least, most] of [
      [7.1, 20],
      [20, 30],
      [20, Infinity],
    ]) {
      const group = trials.filter(({ snr }) => snr >= least && snr < most);
      const failing = (name: string) => group.filter(({ failed }) => failed.includes(name)).length;
      rows.push({
        source: isOnTarget ? "the target" : "1 px away",
        SNR: most === Infinity ? `${least} and more` : `${least} to ${most}`,
        signals: group.length,
        placed: group.filter(({ hasRun }) => hasRun).length,
        "fail difference-image": failing("difference-image"),
        "fail core-halo": failing("core-halo"),
      });
    }
  }
  printTable(rows);
  if (!hasRealData) return;

  const real = [];
  for (const { signal, file, ...given } of REAL) {
    const name = readdirSync(realData("curves/pixels")).find((own) => own.startsWith(file));
    const [{ snr, tests }] = (await vet(await readLightCurve(realData("curves/pixels", name)), given)).candidates;
    const { status, message } = tests.find((test) => test.name === "difference-image");
    real.push({ signal, SNR: snr, "difference-image": status, message });
  }
  printTable(real);
}
