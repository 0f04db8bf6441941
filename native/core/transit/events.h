// Each transit measured on its own, which is what the vetting tests compare.
#pragma once

#include <vector>

#include "core/transit/profile.h"

namespace exovet {

// A weighted mean and its inverse variance under white noise; both are 0 where there are no points.
struct Estimate {
  double value, weight;
};

struct TransitEvent {
  int orbit;
  double center;
  Estimate depth;                  // the factor on the transit's shape that fits best
  Estimate firstHalf, secondHalf;  // the same, from either side of mid-transit
  Estimate before, after;          // the flux beside the transit
  Estimate delayDays;              // to first order, for the transit's own depth
  double coverage;                 // the share of the transit that has points
  double gapDistanceDays;          // to the nearest gap or end of the data, up to two durations
};

// The transits that have a usable point, in order.
std::vector<TransitEvent> measureEvents(const Curve& curve, const Transit& transit);

// For each window, the mean of `values` inside it less a line through the points beside it. NaN values are skipped.
// The weights come from the scatter of those points. Windows that lack points inside or on a side are left out.
std::vector<Estimate> measureShifts(const Curve& curve, Span<const float> values, const Windows& windows);

}  // namespace exovet
