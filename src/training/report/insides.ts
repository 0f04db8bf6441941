import { BRANCHES, type Branch } from "../../classifier/inputs.ts";
import { figure } from "../../report/blocks.ts";
import { COLOURS } from "../../report/colours.ts";
import type { Markup } from "../../report/html.ts";
import { chart, WIDTHS } from "../../report/plot.ts";
import { mean } from "../../stats/descriptive.ts";
import { LABELS, type Label } from "../dataset.ts";
import type { Predicted } from "../evaluate.ts";
import type { Trained } from "../fit.ts";
import { valuesOf } from "../network.ts";

export const LABEL_COLOURS: Record<Label, string> = { PC: COLOURS.green, AFP: COLOURS.red, NTP: COLOURS.muted };

const SPANS: Record<Branch, { half: number; label: string }> = {
  global: { half: 0.5, label: "orbits from mid-transit" },
  local: { half: 2, label: "durations from mid-transit" },
};

/** Each label's mean attention along each branch that has it. */
export function attentionFigures(rows: Predicted[]): Markup[] {
  return BRANCHES.flatMap((branch) => {
    const steps = rows[0].attention[branch];
    if (!steps) return [];
    const lineOf = (label: Label): number[][] => {
      const own = rows.filter((row) => row.label === label).map(({ attention }) => attention[branch] as number[]);
      const placeOf = (step: number): number => SPANS[branch].half * ((2 * step) / (steps.length - 1) - 1);
      return steps.map((_, step) => [placeOf(step), mean(own.map((weights) => weights[step]))]);
    };
    const title = `Attention in the ${branch} view`;
    const drawing = chart(title, (Plot) => ({
      x: { label: SPANS[branch].label },
      y: { label: "mean weight", zero: true, grid: true },
      marks: LABELS.map((label) => Plot.line(lineOf(label), { stroke: LABEL_COLOURS[label] })),
    }));
    return [figure(title, drawing)];
  });
}

const SHOWN_LAYERS = 2;

/** The weights of the first two convolution layers. */
export function filterFigures({ network, weights }: Trained): Markup[] {
  const branches = network.architecture.sharesConvolutions ? (["global"] as const) : BRANCHES;
  return branches.flatMap((branch) =>
    network
      .convolutionsOf(branch)
      .slice(0, SHOWN_LAYERS)
      .map(({ kernel }, layer) => {
        const [taps, inputs, filters] = kernel.shape;
        const names = (input: number): string =>
          layer === 0 ? network.recipe[branch].channels[input] : `filter ${input + 1}`;
        const cells = Array.from(valuesOf(kernel, weights), (weight, at) => {
          const [filter, input, tap] = [
            at % filters,
            Math.floor(at / filters) % inputs,
            Math.floor(at / filters / inputs),
          ];
          const left = filter + 0.5 + (tap + 0.5) / (taps + 1);
          return { left, right: left + 1 / (taps + 1), input: names(input), weight };
        });
        const title = `Layer ${layer + 1} of the ${branch} view: ${filters} filters of ${taps} taps`;
        const drawing = chart(title, (Plot) => ({
          width: WIDTHS.full,
          height: 48 + inputs * (layer === 0 ? 22 : 13),
          marginLeft: 140,
          marginTop: 6,
          x: { label: "filter", ticks: Math.min(filters, 16), tickFormat: "d" },
          y: { label: null, domain: Array.from({ length: inputs }, (_, input) => names(input)) },
          color: { type: "diverging", scheme: "burd" },
          marks: [Plot.barX(cells, { x1: "left", x2: "right", y: "input", fill: "weight" })],
        }));
        return figure(title, drawing);
      }),
  );
}
