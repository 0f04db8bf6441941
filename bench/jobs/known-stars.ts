// Verdicts on real stars at their catalogue ephemerides. Arguments narrow it to stars whose names contain them.
import { readLightCurve, score } from "exovet-fast";
import { ephemerisOf, knownStars } from "../support/stars.ts";
import { printTable } from "../support/timing.ts";

export default async function (names: string[]): Promise<void> {
  const rows = [];
  for (const star of await knownStars()) {
    if (star.signals.length === 0 || (names.length > 0 && !names.some((name) => star.name.includes(name)))) continue;
    const curve = await readLightCurve(star.folder);
    const candidates = star.signals.map((signal) => ({ ...signal, starId: null, disposition: null, star: {} }));
    const listed = await score(curve, { candidates });
    for (const signal of star.signals) {
      const [alone] = (await score(curve, ephemerisOf(signal))).candidates;
      const candidate = listed.candidates.find(({ name }) => name === signal.name);
      const failed = [
        ...new Set(
          [candidate, alone].flatMap(({ tests }) =>
            tests.filter(({ status }) => status === "fail").map(({ name }) => name),
          ),
        ),
      ];
      rows.push({ star, signal, candidate, alone, failed });
    }
  }
  printTable(
    rows.map(({ star, signal, candidate, alone, failed }) => ({
      star: star.name,
      signal: signal.name,
      truth: signal.truth,
      "from a table": candidate.verdict,
      alone: alone.verdict,
      network: candidate.probabilities?.planet,
      SNR: candidate.snr,
      "SNR expected": signal.snrHere,
      "depth / catalogue": candidate.depthPpm / signal.depthPpm,
      failed: failed.join(" "),
    })),
  );

  const clear = rows.filter(({ signal }) => signal.isClearPlanet);
  const binaries = rows.filter(({ signal }) => signal.truth === "binary");
  const impostors = [...binaries, ...rows.filter(({ signal }) => signal.truth === "false-alarm")];
  const strong = clear.filter(({ signal }) => signal.snrHere >= 30);
  const share = (group: typeof rows, test: (row: (typeof rows)[number]) => boolean) =>
    `${group.filter(test).length} of ${group.length}`;
  const isKept = ({ verdict }) => verdict === "planet-candidate";
  printTable([
    { measure: "clear planets kept, from a table", result: share(clear, (row) => isKept(row.candidate)) },
    { measure: "clear planets kept, each given alone", result: share(clear, (row) => isKept(row.alone)) },
    { measure: "clear planets that fail a test", result: share(clear, (row) => row.failed.length > 0) },
    { measure: "binaries and false alarms kept", result: share(impostors, (row) => isKept(row.alone)) },
    { measure: "binaries that fail a test", result: share(binaries, (row) => row.failed.length > 0) },
    {
      measure: "depths within 15% of the catalogue's, at SNR ≥ 30",
      result: share(strong, (row) => Math.abs(row.candidate.depthPpm / row.signal.depthPpm - 1) < 0.15),
    },
  ]);
}
