/** The Gaussian σ with the same upper tail as this χ², by the cube root of Wilson and Hilferty; 0 below the median. */
export function sigmasOfChiSquare(chiSquare: number, freedom: number): number {
  const variance = 2 / (9 * freedom);
  return Math.max(0, (Math.cbrt(Math.max(0, chiSquare) / freedom) - 1 + variance) / Math.sqrt(variance));
}
