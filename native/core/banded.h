#pragma once

#include "core/portable.h"

namespace exovet {

// Solves a symmetric positive-definite banded system in place, by LDLᵀ. Row i of `band` holds the `width` entries
// from the diagonal rightward. `values` is the right-hand side going in and the solution coming out.
// An unknown that the others already determine is set to 0.
EXOVET_SHARED void solveBanded(double* band, double* values, int size, int width) {
  for (int row = 0; row < size; ++row) {
    double* pivotRow = band + row * width;
    const double inverse = pivotRow[0] > 1e-300 ? 1 / pivotRow[0] : 0;
    for (int step = 1; step < width && row + step < size; ++step) {
      const double factor = pivotRow[step] * inverse;
      double* target = pivotRow + step * width;
      for (int column = 0; column < width - step; ++column) target[column] -= factor * pivotRow[step + column];
      values[row + step] -= factor * values[row];
    }
    pivotRow[0] = inverse;
  }
  for (int row = size - 1; row >= 0; --row) {
    const double* pivotRow = band + row * width;
    double rest = values[row];
    for (int step = lesser(width, size - row) - 1; step > 0; --step) rest -= pivotRow[step] * values[row + step];
    values[row] = rest * pivotRow[0];
  }
}

}  // namespace exovet
