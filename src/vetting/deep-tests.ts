import type { Measurement } from "../signal/measure.ts";
import type { StellarActivity } from "../signal/rotation.ts";
import type { Dilution } from "./neighbours/dilution.ts";
import { sectorDepth } from "./neighbours/sector-depth.ts";
import { apertureDepth } from "./pixels/aperture-depth.ts";
import { coreHalo } from "./pixels/core-halo.ts";
import { differenceImage } from "./pixels/difference-image.ts";
import type { PixelEvidence } from "./pixels/evidence.ts";
import { detrending } from "./system/detrending.ts";
import { rotationHarmonic } from "./system/rotation-harmonic.ts";
import { sapPdcsap } from "./system/sap-pdcsap.ts";
import { stability } from "./system/stability.ts";
import { type Evidence, type NamedOutcome, notRun, runTest, type VettingTest } from "./test.ts";

/** What the deep tests know of one significant signal. */
export interface DeepEvidence extends Evidence, PixelEvidence {
  activity: StellarActivity;
  dilution: Dilution;
  /** The star's other planet candidates, each of one known period. */
  siblings: Measurement[];
}

const DEEP_TESTS: VettingTest<DeepEvidence>[] = [
  differenceImage,
  apertureDepth,
  coreHalo,
  sectorDepth,
  sapPdcsap,
  detrending,
  rotationHarmonic,
  stability,
];

export function runDeepTests(evidence: DeepEvidence): NamedOutcome[] {
  return DEEP_TESTS.map((test) => runTest(test, evidence));
}

/** For a signal with no significant dip. A star outside the aperture can still show one in the pixels. */
export function runPixelTest(pixels: PixelEvidence): NamedOutcome[] {
  return DEEP_TESTS.map(({ name }) =>
    name === differenceImage.name
      ? runTest(differenceImage, pixels)
      : { name, ...notRun("There is no significant dip to test.") },
  );
}
