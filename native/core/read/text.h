// The loops of reading a text table that touch every byte. Anything unusual is left to the caller.
#pragma once

#include <cstdint>
#include <vector>

#include "core/span.h"

namespace exovet {

struct LineCount {
  size_t lines = 0, longest = 0;
};

LineCount countLines(Span<const uint8_t> text, char newline);

// A row's bounds are the start of each cell, then one past the separator after the last.
struct TextShape {
  size_t width = 0;
  char delimiter = ',';  // a space stands for any run of spaces and tabs
  char newline = '\n';
};

struct PlainRun {
  size_t rows = 0;
  size_t end = 0;  // where the first line that was not taken starts
};

// Takes lines from `start` while each has exactly `width` cells, something in them, and is neither a comment nor
// `header`. Quotes may only surround whole cells, and are overwritten with spaces.
// boundsOut: (width + 1) per row; it stops when that is full.
PlainRun cutPlainLines(Span<uint8_t> text, size_t start, const TextShape& shape, Span<const uint8_t> header,
                       Span<uint32_t> boundsOut);

// Reads one column's cells: NaN for an empty one. Returns the rows that hold anything but a plain number.
std::vector<uint32_t> parsePlainNumbers(Span<const uint8_t> text, Span<const uint32_t> bounds, size_t width,
                                        size_t column, bool hasDecimalComma, Span<double> valuesOut);

}  // namespace exovet
