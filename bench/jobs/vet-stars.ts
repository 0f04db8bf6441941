// False-positive probabilities, transit times and rotation of the real stars, beside VESPA's published values.
import { readLightCurve, vet } from "exovet-fast";
import { readTable } from "../../src/formats/table.ts";
import { realData } from "../../tests/support/real-data.ts";
import { ephemerisOf, knownStars } from "../support/stars.ts";
import { printTable } from "../support/timing.ts";

export default async function (names: string[]): Promise<void> {
  const stars = await knownStars();
  const published = await readTable(realData("catalogs/vespa_dr25_fpp.csv.gz"));
  const values = published.numbers("FPP");
  const vespa = new Map(published.strings("koi").map((name, row) => [name, values[row]]));
  const rows = [];
  const rotations = [];
  for (const star of stars.filter(({ name }) => names.length === 0 || names.some((part) => name.includes(part)))) {
    const candidates = star.signals.map((signal) => ({ ...signal, starId: null, disposition: null, star: {} }));
    const curve = await readLightCurve(star.folder);
    const result = await vet(curve, { candidates });
    rotations.push({ star: star.name, "rotation (d)": result.activity.rotationPeriodDays });
    for (const signal of star.signals) {
      const found = result.candidates.find(({ name }) => name === signal.name);
      // Given alone, a planet's fold also holds its siblings' transits.
      const [alone] = star.signals.length > 1 ? (await vet(curve, ephemerisOf(signal))).candidates : [found];
      rows.push({ star, signal, found, alone });
    }
  }
  printTable(
    rows.map(({ signal, found, alone }) => ({
      signal: signal.name,
      truth: signal.truth,
      SNR: found.snr,
      FPP: found.fpp?.value,
      "given alone": alone.fpp?.value,
      VESPA: vespa.get(signal.name),
      "timing (σ)": found.timing?.significance,
      "RMS (min)": found.timing?.rmsMinutes,
      standing: found.standing,
      failed: found.tests
        .filter(({ status }) => status === "fail")
        .map(({ name }) => name)
        .join(" "),
    })),
  );
  printTable(rotations.filter((row) => row["rotation (d)"] !== null));

  const share = (mission: string, isIn, passes) => {
    const group = rows.filter(({ star, signal }) => star.name.startsWith(mission) && isIn(signal));
    return `${group.filter(({ found, alone }) => [found, alone].every(({ fpp }) => fpp && passes(fpp.value))).length} of ${group.length}`;
  };
  printTable(
    ["KIC", "TIC"].map((mission) => ({
      stars: mission,
      "clear planets with FPP < 0.05": share(
        mission,
        ({ isClearPlanet }) => isClearPlanet,
        (fpp) => fpp < 0.05,
      ),
      "binaries with FPP > 0.5": share(
        mission,
        ({ truth }) => truth === "binary",
        (fpp) => fpp > 0.5,
      ),
    })),
  );
}
