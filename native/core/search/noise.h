#pragma once

#include <vector>

#include "core/curve.h"

namespace exovet {

// How much noisier the mean over a duration is than white noise would make it: 1 or more, for rising durations.
struct RedNoise {
  Span<const double> durationDays;
  Span<const double> factor;

  // Interpolated in the logarithm of the duration, and level beyond the ends.
  double at(double days) const;
};

// Robust to transits and outliers that fill a small share of the time.
void measureRedNoise(const Curve& curve, Span<const double> durationDays, Span<double> factorOut);

}  // namespace exovet
