import type { ScoreResult, TestResult } from "../../base/result.ts";
import { rounded } from "../../base/text.ts";
import type { VettedCandidate } from "../../base/vet-result.ts";
import { inPercent, type NamedOutcome } from "../../vetting/test.ts";
import { badge, type Tone, table } from "../blocks.ts";
import { type Content, html } from "../html.ts";
import { withError } from "../terminal.ts";

const MOST_NEIGHBOURS = 15;
export const TONE_OF_STATUS: Record<TestResult["status"], Tone> = { pass: "good", fail: "bad", "not-run": "neutral" };

/** Failures and doubts come first. */
export function testTable(tests: NamedOutcome[]): Content {
  const rankOf = ({ status, isDoubtful }: NamedOutcome): number =>
    isDoubtful ? 1 : { fail: 0, pass: 2, "not-run": 3 }[status];
  return table(
    tests.toSorted((a, b) => rankOf(a) - rankOf(b)),
    [
      { heading: "Test", cell: ({ name }) => html`<span class="whole">${name}</span>` },
      {
        heading: "Result",
        cell: ({ status, isDoubtful }) =>
          isDoubtful ? badge("doubt", "doubt") : badge(TONE_OF_STATUS[status], status.replace("-", " ")),
      },
      { heading: "What was found", cell: ({ message }) => message },
    ],
  );
}

/** Those that could be the source come first, as a list to take to the telescope. */
export function neighbourTable({ neighbours }: VettedCandidate): Content {
  if (!neighbours?.length) return null;
  const possible = neighbours.filter(({ status }) => status === "possible");
  const others = neighbours.filter(({ status }) => status !== "possible");
  const shown = [...possible, ...others.slice(0, 5)].slice(0, MOST_NEIGHBOURS);
  const rows = table(shown, [
    { heading: "Star", cell: ({ id }) => id },
    { heading: "Separation", cell: ({ separationArcsec }) => `${rounded(separationArcsec)}″`, isNumber: true },
    {
      heading: "Fainter by",
      cell: ({ magnitudeDifference }) => `${magnitudeDifference.toFixed(1)} mag`,
      isNumber: true,
    },
    {
      heading: "Share of the aperture",
      cell: ({ apertureShare }) => (apertureShare < 1e-6 ? "none" : inPercent(apertureShare)),
      isNumber: true,
    },
    {
      heading: "Would have to lose",
      cell: ({ neededDepth }) => (neededDepth > 1 ? "more than all" : inPercent(neededDepth)),
      isNumber: true,
    },
    {
      heading: "As the source",
      cell: ({ status }) => badge(status === "possible" ? "doubt" : "neutral", status.replace("-", " ")),
    },
  ]);
  const more =
    possible.length > MOST_NEIGHBOURS &&
    html`<p class="muted">${possible.length} could be the source; --json lists them all.</p>`;
  return html`<h3>Neighbours</h3>${rows}${more}`;
}

export function sectorTable({ dilution }: VettedCandidate): Content {
  if (!dilution || dilution.sectors.length < 2) return null;
  return html`<h3>Depth by sector or quarter</h3><p>${dilution.sectors.map(
    ({ sector, depthPpm, errorPpm }, at) =>
      html`<span class="whole"><span class="muted">${sector ?? `file ${at + 1}`}:</span> ${withError(depthPpm, errorPpm)} ppm</span>&emsp;`,
  )}</p>`;
}

export function provenanceOf({ provenance: { files, model, detrending } }: ScoreResult): Content {
  const names = files.map(({ name }) => name.split(/[/\\]/).at(-1)).join(", ");
  const columns = [...new Set(files.map(({ fluxColumn }) => fluxColumn))].join(", ");
  return html`<p class="muted small">Column ${columns} of ${names}. Spline knots every ${rounded(detrending.knotSpacingDays, 2)} d. Network: ${model}.</p>`;
}
