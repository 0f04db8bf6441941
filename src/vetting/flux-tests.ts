import { asymmetry } from "./flux/asymmetry.ts";
import { background } from "./flux/background.ts";
import { centroid } from "./flux/centroid.ts";
import { coverage } from "./flux/coverage.ts";
import { duration } from "./flux/duration.ts";
import { gapEdges } from "./flux/gap-edges.ts";
import { glitch } from "./flux/glitch.ts";
import { oddEven } from "./flux/odd-even.ts";
import { oddEvenTiming } from "./flux/odd-even-timing.ts";
import { oneTransit } from "./flux/one-transit.ts";
import { samePeriod } from "./flux/same-period.ts";
import { secondary } from "./flux/secondary.ts";
import { significance } from "./flux/significance.ts";
import { sineLike } from "./flux/sine-like.ts";
import { tooLarge } from "./flux/too-large.ts";
import { uniqueness } from "./flux/uniqueness.ts";
import { vShape } from "./flux/v-shape.ts";
import { type Evidence, type NamedOutcome, notRun, runTest, type VettingTest } from "./test.ts";

const TESTS_OF_A_DIP: VettingTest[] = [
  oddEven,
  oddEvenTiming,
  secondary,
  vShape,
  tooLarge,
  duration,
  sineLike,
  uniqueness,
  oneTransit,
  gapEdges,
  asymmetry,
  glitch,
  coverage,
  centroid,
  background,
  samePeriod,
];

export function runFluxTests(evidence: Evidence): NamedOutcome[] {
  const first = runTest(significance, evidence);
  const runOnDip = (test: VettingTest): NamedOutcome =>
    first.status === "pass"
      ? runTest(test, evidence)
      : { name: test.name, ...notRun("There is no significant dip to test.") };
  return [first, ...TESTS_OF_A_DIP.map(runOnDip)];
}
