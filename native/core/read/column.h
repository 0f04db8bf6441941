// Numbers as they lie in a file: one cell per row, at a fixed stride.
#pragma once

#include <cmath>
#include <cstdint>

#include "core/span.h"

namespace exovet {

struct Column {
  Span<const uint8_t> bytes;  // empty for an absent column
  char type = 'D';            // FITS codes B, I, J, K, E and D, which are big-endian; 'n' is this machine's double
  size_t offset = 0, stride = 0, rows = 0;
  size_t repeat = 1;  // numbers in a cell
  double scale = 1, zero = 0;
  double blank = NAN;  // the stored value that reads as NaN
};

// Throws unless every cell lies inside the bytes.
void checkColumn(const Column& column);

// Decodes the first number of each listed row of a checked column.
void decodeRows(const Column& column, Span<const uint32_t> rows, double* valuesOut);

// valuesOut: rows × repeat. With no rows listed, it takes them all.
void decodeCells(const Column& column, Span<const uint32_t> rows, Span<double> valuesOut);
void decodeCells(const Column& column, Span<const uint32_t> rows, Span<float> valuesOut);

}  // namespace exovet
