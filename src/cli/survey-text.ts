import type { Candidate } from "../base/result.ts";
import { counted, rounded } from "../base/text.ts";
import { describeKnown } from "../report/terminal.ts";
import type { BatchSummary } from "../survey/batch.ts";
import type { Failure, Row } from "../survey/rows.ts";

const MOST_LISTED = 10;

const periodOf = ({ periodDays }: { periodDays: number | null }): string =>
  periodDays === null ? "single transit" : `${rounded(periodDays, 6)} d`;

function section<Item>(title: string, items: Item[], describe: (item: Item) => string): string[] {
  if (items.length === 0) return [];
  const rest = items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more; --json lists all`] : [];
  return ["", `${title}:`, ...[...items.slice(0, MOST_LISTED).map(describe), ...rest].map((line) => `  ${line}`)];
}

const describeFailure = ({ message, files }: Failure): string =>
  files.some((file) => message.includes(file)) ? message : `${files[0]}: ${message}`;

export function describeBatch({
  run,
  funnel,
  known,
  errors,
  sharedEphemerides,
  pileUps,
  outputs,
}: BatchSummary): string {
  const { verdicts } = funnel;
  const steps: [number | undefined, string][] = [
    [funnel.stars, "stars have a result"],
    [funnel.starsWithSignals, "of them show a signal"],
    [funnel.signals, "signals"],
    [verdicts["false-alarm"], "  false alarms"],
    [verdicts["false-positive"], "  false positives"],
    [verdicts.inconclusive, "  inconclusive"],
    [verdicts["planet-candidate"], `  planet candidates, on ${counted(funnel.starsWithCandidates, "star")}`],
    [known?.newCandidates, "    of them new"],
  ];
  return [
    [
      `Tried ${counted(run.scored, "star")} in ${rounded(run.seconds)} s (${rounded(run.perSecond)} a second).`,
      ...(run.skipped > 0 ? [`Skipped ${run.skipped} already done.`] : []),
      ...(run.superseded > 0
        ? [
            `Moved ${counted(run.superseded, "earlier result")} to the superseded file, as the star's files differ. To stitch sectors, give them all.`,
          ]
        : []),
      ...(run.unlisted > 0
        ? [`Left out ${run.unlisted} that --candidates does not list; --search takes them in.`]
        : []),
    ].join(" "),
    "",
    ...steps.flatMap(([count, label]) => (count === undefined ? [] : `${String(count).padStart(8)}  ${label}`)),
    ...section("Known signals that were missed", known?.missed ?? [], (missed) =>
      [missed.star, missed.name, periodOf(missed), missed.disposition, missed.verdict && `found, as ${missed.verdict}`]
        .filter(Boolean)
        .join(", "),
    ),
    ...section(
      "Ephemerides shared by two stars",
      sharedEphemerides,
      (shared) => `${shared.star}, ${periodOf(shared)}, with ${shared.sharedWith}`,
    ),
    ...section(
      "Pile-ups",
      pileUps,
      (pile) =>
        `${pile.stars} stars at ${"timeBjd" in pile ? `BJD ${pile.timeBjd.toFixed(2)}` : `${rounded(pile.periodDays, 4)} d`}`,
    ),
    ...section(counted(errors.length, "error"), errors, describeFailure),
    "",
    ...Object.entries(outputs).map(([name, path]) => `${name.padEnd(9)}${path}`),
  ].join("\n");
}

function describeSignal(candidate: Candidate): string {
  const { verdict, snr, known } = candidate;
  const standing = known && describeKnown(known);
  return `${verdict} (${[periodOf(candidate), snr !== null && `SNR ${rounded(snr)}`, standing].filter(Boolean).join(", ")})`;
}

export function describeRow(row: Row): string {
  if ("error" in row) return `error: ${describeFailure(row.error)}`;
  const star = row.target.id ? ` (${row.target.id})` : "";
  return `${row.input.key}${star}: ${row.candidates.map(describeSignal).join("; ") || "no signal"}`;
}
