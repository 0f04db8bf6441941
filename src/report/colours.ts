/** Chosen to stay apart in print and for colour-blind readers. */
export const COLOURS = {
  ink: "#1b2330",
  muted: "#5b6676",
  faint: "#aeb7c4",
  rule: "#dde2e9",
  blue: "#1565b0",
  orange: "#d9730d",
  green: "#13795b",
  red: "#b3261e",
  purple: "#7b4fa8",
  sky: "#4aa3d8",
} as const;

/** For series that need only differ. */
const SERIES_COLOURS = [COLOURS.blue, COLOURS.orange, COLOURS.green, COLOURS.purple, COLOURS.red, COLOURS.sky];

export const seriesColour = (index: number): string => SERIES_COLOURS[index % SERIES_COLOURS.length];
