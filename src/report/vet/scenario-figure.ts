import type { Fpp } from "../../base/vet-result.ts";
import { fppText, scenarioText } from "../../vetting/conclusion.ts";
import { figure, table } from "../blocks.ts";
import { COLOURS } from "../colours.ts";
import { type Content, html } from "../html.ts";
import { fppWithError } from "./text.ts";

const MOST_SHOWN = 7;
const DECADES = 6;

export function scenarioFigure(fpp: Fpp): Content {
  const bar = ({ name, neighbour, probability }: Fpp["scenarios"][number]): Content => {
    const colour = name === "planet" && neighbour === null ? COLOURS.green : COLOURS.orange;
    const share = Math.max(0.01, 1 + Math.log10(probability) / DECADES);
    return html`<div class="bar"><i style="width: ${Math.round(100 * share)}%; background: ${colour}"></i></div>`;
  };
  const rows = table(fpp.scenarios.slice(0, MOST_SHOWN), [
    { heading: "The dip is", cell: scenarioText },
    { heading: "Log scale", cell: bar },
    { heading: "Probability", cell: ({ probability }) => fppText(probability), isNumber: true },
  ]);
  const nearby = fpp.nearby > 0 ? `, of which listed neighbours hold ${fppText(fpp.nearby)}` : "";
  return figure("Scenarios", rows, [
    `The false-positive probability is ${fppWithError(fpp)}${nearby}. `,
    fpp.assumptions.join(" "),
  ]);
}
