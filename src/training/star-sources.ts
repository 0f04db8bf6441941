import { basename, resolve } from "node:path";
import { ExovetError } from "../base/errors.ts";
import { Random } from "../base/random.ts";
import { counted } from "../base/text.ts";
import { listFiles } from "../lightcurve/files.ts";
import { identifyFile } from "../lightcurve/identify.ts";
import { readLightCurve } from "../lightcurve/read.ts";
import { readSignalTable } from "../lightcurve/signal-table.ts";
import type { ListedSignal } from "../lightcurve/types.ts";
import { prepareStar } from "../pipeline/prepare.ts";
import { groupBy } from "../stats/resampling.ts";
import { LABELS, type Label } from "./dataset.ts";
import type { StarSource } from "./make-dataset.ts";
import { simulatedStar } from "./simulated/stars.ts";
import type { Survey } from "./simulated/survey.ts";

/** Our own labels, the KOI and TOI tables' dispositions, and plain words. */
const LABEL_WORDS: Record<Label, string[]> = {
  PC: ["pc", "cp", "kp", "confirmed", "candidate", "planet", "planetcandidate"],
  AFP: ["afp", "fp", "eb", "falsepositive", "binary", "blend", "offtarget"],
  NTP: ["ntp", "fa", "falsealarm", "junk", "variable"],
};

function labelOf({ disposition }: ListedSignal): Label | undefined {
  const word = disposition?.toLowerCase().replace(/[^a-z]/g, "") ?? "";
  return LABELS.find((label) => LABEL_WORDS[label].includes(word));
}

export function simulatedSources(survey: Survey, count: number, seed: number): StarSource[] {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, at) => {
    const starSeed = random.integer(2 ** 32);
    return { starId: `simulated ${survey} ${seed}-${at}`, prepare: () => simulatedStar(survey, starSeed) };
  });
}

function labelledSource(starId: string, paths: string[], listed: ListedSignal[], stars?: string): StarSource {
  // Names may repeat in a table, so the pipeline gets each row's place as its name.
  const candidates = listed.map((signal, at) => ({ ...signal, name: String(at) }));
  return {
    starId,
    async prepare(warn) {
      const { star, signals } = await prepareStar(await readLightCurve(paths), { candidates, stars });
      const labelled = signals.flatMap((signal) => {
        const row = listed[Number(signal.given?.name)];
        const label = labelOf(row);
        if (label && !signal.folded)
          warn(`${starId}, ${row.name} is left out: it has no period, or no transit in the data.`);
        return label ? [{ signal, label }] : [];
      });
      return { star, signals: labelled };
    },
  };
}

/** The folder's stars that the table labels. Their unlabelled signals are masked, and make no rows. */
export async function labelledSources(
  folder: string,
  labels: string,
  stars?: string,
): Promise<{ sources: StarSource[]; warnings: string[] }> {
  const table = await readSignalTable(labels);
  const { signals: all } = table.all();
  if (!table.hasStarIds || !all.some(labelOf)) {
    const need = `a column of star ids, and one named "label" that holds ${LABELS.join(", ")}`;
    throw new ExovetError("input", `${labels} labels no star's signals. It needs ${need}.`);
  }
  const files = [];
  for (const { path } of listFiles([folder])) {
    if (resolve(path) !== resolve(labels))
      files.push({ path, starId: (await identifyFile(path)) ?? basename(path).split(".")[0] });
  }
  const sources: StarSource[] = [];
  const warnings: string[] = [];
  const unlabelled: string[] = [];
  for (const [starId, own] of groupBy(files, ({ starId }) => starId)) {
    const { signals, unusable } = table.of(starId);
    warnings.push(...unusable.map(({ message }) => message));
    if (!signals.some(labelOf)) unlabelled.push(starId);
    else
      sources.push(
        labelledSource(
          starId,
          own.map(({ path }) => path),
          signals,
          stars,
        ),
      );
    const unknown = signals.filter((signal) => signal.disposition && !labelOf(signal));
    warnings.push(
      ...unknown.map(({ name, disposition }) => `${starId}, ${name} is left out: "${disposition}" is no label.`),
    );
  }
  const without = `${counted(unlabelled.length, "star")} of ${folder}, such as ${unlabelled[0]}`;
  if (sources.length === 0) throw new ExovetError("input", `${labels} has no label for any of the ${without}.`);
  if (unlabelled.length > 0) warnings.push(`${labels} has no label for ${without}.`);
  return { sources, warnings };
}
