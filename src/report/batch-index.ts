import type { Verdict } from "../base/result.ts";
import { counted, rounded } from "../base/text.ts";
import { badge, type Column, callout, facts, table } from "./blocks.ts";
import { type Content, html } from "./html.ts";
import { page } from "./page.ts";

export const INDEX_TITLE = "Planet candidates of a batch";

type Figure = "planetProbability" | "fpp" | "periodDays" | "durationHours" | "depthPpm" | "snr" | "radiusEarth";

export interface IndexEntry extends Record<Figure, number | null> {
  star: string;
  /** The star's report, beside the index. */
  link: string | null;
  known: string | null;
  knownName: string | null;
  knownDisposition: string | null;
  sharedWith: string | null;
  pileUp: string | null;
}

export interface IndexCounts {
  stars: number;
  signals: number;
  verdicts: Record<Verdict, number>;
  errors: number;
}

function figure(heading: string, field: Figure, show: (value: number) => string = rounded): Column<IndexEntry> {
  return { heading, isNumber: true, cell: ({ [field]: value }) => (value === null ? null : show(value)) };
}

function notesOn({ known, knownName, knownDisposition, sharedWith, pileUp }: IndexEntry): Content {
  const listing = knownDisposition ? `${knownName} (${knownDisposition})` : `${knownName}`;
  return [
    known === "new" && badge("good", "new"),
    knownName && badge("neutral", known === "harmonic" ? `harmonic of ${listing}` : listing),
    sharedWith && badge("doubt", `in step with ${sharedWith}`),
    pileUp && badge("doubt", `in a ${pileUp} pile-up`),
  ].map((note) => note && html`${note} `);
}

/** A ranked list that links to each star's report. `total` counts the candidates that it had to choose from. */
export function renderBatchIndex(counts: IndexCounts, entries: IndexEntry[], total: number): string {
  const { stars, signals, verdicts, errors } = counts;
  const columns: Column<IndexEntry>[] = [
    { heading: "Rank", isNumber: true, cell: (_, at) => at + 1 },
    { heading: "Star", cell: ({ star, link }) => (link ? html`<a href="./${link}">${star}</a>` : star) },
    figure("Period (d)", "periodDays", (days) => days.toFixed(4)),
    figure("Duration (h)", "durationHours", (hours) => hours.toFixed(2)),
    figure("Depth (ppm)", "depthPpm"),
    figure("SNR", "snr"),
    figure("Radius (Earths)", "radiusEarth"),
    figure("P(planet)", "planetProbability", (share) => share.toFixed(3)),
    ...(entries.some(({ fpp }) => fpp !== null) ? [figure("FPP", "fpp", (share) => share.toFixed(3))] : []),
    { heading: "Notes", cell: notesOn },
  ];
  const body = html`${facts([
    ["Stars", stars],
    ["Signals", signals],
    ["False alarms", verdicts["false-alarm"]],
    ["False positives", verdicts["false-positive"]],
    ["Inconclusive", verdicts.inconclusive],
    ["Planet candidates", verdicts["planet-candidate"]],
  ])}
${errors > 0 && callout("doubt", `${counted(errors, "error")}: the results have a row for each.`)}
${entries.length > 0 ? table(entries, columns) : callout("neutral", "There is no planet candidate to list.")}
${total > entries.length && html`<p class="muted">These are the best ${entries.length} of ${total}. The ranked table has all.</p>`}`;
  return page({ title: INDEX_TITLE, body, style: "td a { white-space: nowrap; }" });
}
