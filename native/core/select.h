// Medians without sorting, and searches of sorted times.
#pragma once

#include "core/portable.h"

namespace exovet {

// Moves the values that pass to the front, and returns how many. It has no branch that depends on the data.
template <typename Passes>
EXOVET_SHARED int partitionBy(float* values, int count, Passes passes) {
  int front = 0;
  for (int index = 0; index < count; ++index) {
    const float value = values[index];
    values[index] = values[front];
    values[front] = value;
    front += passes(value);
  }
  return front;
}

// The value of the given rank. Afterwards no earlier value is greater and no later one is less.
EXOVET_SHARED float selectRank(float* values, int count, int rank) {
  unsigned scramble = 2463534242u;
  while (count > 1) {
    // Scattered samples, so that periodic or sorted data cannot make every pivot a poor one.
    scramble = scramble * 1664525u + 1013904223u;
    const int first = static_cast<int>((static_cast<unsigned long long>(scramble) * ((count + 1) / 2)) >> 32);
    const float a = values[first], b = values[first + count / 4], c = values[first + count / 2];
    const float pivot = clamped(c, lesser(a, b), greater(a, b));
    int split = partitionBy(values, count, [=](float value) { return value < pivot; });
    if (split == 0) {
      split = partitionBy(values, count, [=](float value) { return !(pivot < value); });
      if (rank < split) return pivot;
    }
    if (rank < split) {
      count = split;
    } else {
      values += split;
      count -= split;
      rank -= split;
    }
  }
  return values[0];
}

// Reorders the values, of which there must be at least one.
EXOVET_SHARED float medianOf(float* values, int count) {
  const float upper = selectRank(values, count, count / 2);
  if (count % 2 == 1) return upper;
  float lower = values[0];
  for (int index = 1; index < count / 2; ++index) lower = greater(lower, values[index]);
  return 0.5f * (lower + upper);
}

// The standard deviation of a normal distribution over its median, and its mean, absolute deviation.
constexpr double kSigmaPerMedianDeviation = 1.4826;
constexpr double kSigmaPerMeanDeviation = 1.2533;

// The first index in [from, to) whose time is not below `bound`, or `to`.
EXOVET_SHARED int firstAtOrAfter(const double* time, int from, int to, double bound) {
  if (from >= to) return to;
  int count = to - from;
  while (count > 1) {
    const int half = count / 2;
    from += time[from + half - 1] < bound ? half : 0;
    count -= half;
  }
  return from + (time[from] < bound);
}

}  // namespace exovet
