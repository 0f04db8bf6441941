import type { Difference } from "./difference.ts";
import type { Location } from "./locate.ts";
import type { Stamp } from "./stamp.ts";

/** What the pixel files show of one signal. */
export interface PixelEvidence {
  stamps: Stamp[];
  /** One for each stamp that holds a transit. */
  differences: Difference[];
  location: Location | null;
}

/** Why no test of the pixels can run, or null where they can. */
export function pixelObstacle({ stamps, differences }: PixelEvidence): string | null {
  if (stamps.length === 0) return "There are no pixels: give --pixels.";
  if (differences.length === 0) return "The pixel files hold no transit with enough frames round it.";
  if (differences.every(({ stamp }) => stamp.isSaturated))
    return "The star saturates, so its light spills along the columns and the pixels cannot place the dip.";
  return null;
}
