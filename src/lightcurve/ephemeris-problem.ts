const SHORTEST_PERIOD_DAYS = 0.001;
const LONGEST_DAYS = 1e6;

/** Why a listed ephemeris cannot be used, or null. NaN is a blank. */
export function problemWith(periodDays: number | null, epoch: number, durationHours: number): string | null {
  if (Number.isNaN(epoch)) return "it has no epoch";
  if (!(durationHours > 0)) return "it has no duration";
  if (durationHours > 24 * LONGEST_DAYS) return `no transit lasts ${durationHours} hours`;
  if (periodDays === null) return null;
  if (periodDays < SHORTEST_PERIOD_DAYS || periodDays > LONGEST_DAYS) return `no orbit takes ${periodDays} days`;
  return durationHours >= 24 * periodDays ? "its duration is longer than its period" : null;
}
