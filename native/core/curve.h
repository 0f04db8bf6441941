#pragma once

#include <cmath>
#include <vector>

#include "core/portable.h"
#include "core/select.h"
#include "core/span.h"

namespace exovet {

// A detrended light curve. Times are in days and rise; flux is relative, with 0 out of transit;
// weight is 1/variance, and 0 for a point that is left out.
struct Curve {
  Span<const double> time;
  Span<const float> flux;
  Span<const float> weight;

  int size() const { return static_cast<int>(time.size()); }
  double spanDays() const { return time.back() - time.front(); }
};

// Stretches of time `durationDays` long, centred on the epoch and, unless the period is 0, on its repeats.
struct Windows {
  double periodDays;
  double epoch;
  double durationDays;
};

// The points [from, to) of one window. `orbit` counts periods from the epoch.
struct WindowPoints {
  int orbit;
  double center;
  int from;
  int to;
};

// Refuses times that are too many for an int, not finite or not in order.
void requireTimes(Span<const double> time);
void requireCurve(const Curve& curve);

// The windows that hold points, in order. A window is never wider than the period, so no point is in two.
std::vector<WindowPoints> findWindows(Span<const double> time, const Windows& windows);

// Sets the weight of every point inside any of the windows to 0.
void clearWindows(Span<const double> time, Span<const Windows> windows, Span<float> weight);

// The time from the nearest multiple of the period, in [-period/2, period/2].
EXOVET_SHARED double wrapped(double days, double periodDays, double orbitsPerDay) {
  return days - periodDays * rint(days * orbitsPerDay);
}

}  // namespace exovet
