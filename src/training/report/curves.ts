import { figure } from "../../report/blocks.ts";
import { COLOURS } from "../../report/colours.ts";
import type { Markup } from "../../report/html.ts";
import { chart, WIDTHS } from "../../report/plot.ts";
import { operatingPoints, reliability } from "../../stats/metrics.ts";
import { type Scored, type Task, truthAndScores } from "../figures.ts";

export const TASK_COLOURS: Record<Task, string> = { planet: COLOURS.blue, triage: COLOURS.orange };

type Point = [x: number, y: number];
type PointsOf = (truth: boolean[], scores: number[]) => Point[];

const roc: PointsOf = (truth, scores) => {
  const positives = truth.filter(Boolean).length;
  const points = operatingPoints(truth, scores);
  return [
    [0, 0],
    ...points.map((at): Point => [at.falsePositives / (truth.length - positives), at.truePositives / positives]),
  ];
};

const precisionRecall: PointsOf = (truth, scores) => {
  const positives = truth.filter(Boolean).length;
  return operatingPoints(truth, scores).map(({ truePositives, falsePositives }) => [
    truePositives / positives,
    truePositives / (truePositives + falsePositives),
  ]);
};

const reliabilityPoints: PointsOf = (truth, scores) =>
  reliability(truth, scores).map((bin) => [bin.meanProbability, bin.positiveShare]);

/** The ROC curve, the precision-recall curve and the reliability diagram, of both tasks. */
export function curveFigures(rows: Scored[]): Markup[] {
  const draw = (title: string, x: string, y: string, pointsOf: PointsOf): Markup => {
    const drawing = chart(title, (Plot) => ({
      width: WIDTHS.third,
      height: 310,
      x: { label: x, domain: [0, 1], ticks: 5 },
      y: { label: y, domain: [0, 1], ticks: 5, grid: true },
      marks: [
        pointsOf === precisionRecall
          ? null
          : Plot.line(
              [
                [0, 0],
                [1, 1],
              ],
              { stroke: COLOURS.faint, strokeDasharray: "4" },
            ),
        (Object.keys(TASK_COLOURS) as Task[]).map((task) =>
          Plot.line(pointsOf(...truthAndScores(rows, task)), {
            stroke: TASK_COLOURS[task],
            marker: pointsOf === reliabilityPoints,
          }),
        ),
      ],
    }));
    return figure(title, drawing);
  };
  return [
    draw("ROC curve", "false-positive rate", "recall", roc),
    draw("Precision and recall", "recall", "precision", precisionRecall),
    draw("Reliability", "mean probability in the bin", "share that is positive", reliabilityPoints),
  ];
}
