// A transit's shape in time, tabulated once so that each point, at any exposure time, costs two look-ups.
#pragma once

#include "core/curve.h"
#include "core/transit/occultation.h"

namespace exovet {

// A transit on a circular orbit. `windows.durationDays` runs from first to last contact.
struct Transit {
  Windows windows;
  double depth;  // at mid-transit
  double radiusRatio;
  double impact;
  LimbDarkening limb;
};

void requireTransit(const Transit& transit);

// The radius ratio, at most 1, that gives this depth at an impact parameter of `grazing` × (1 + the ratio).
double radiusRatioFor(double depth, double grazing, const LimbDarkening& limb);

// The exposure of the points [from, to), taken to be their cadence, but no longer than any survey's.
double exposureOf(Span<const double> time, int from, int to);

class Profile {
 public:
  explicit Profile(const Transit& transit);

  // The mean over an exposure of the dip, which is 1 at mid-transit, and its derivatives.
  struct Sample {
    float dip;
    float perDay;
    float perLogDuration;
  };

  EXOVET_SHARED Sample at(float offsetDays, float exposureDays) const {
    const float middle = offsetDays * cellsPerDay_, half = 0.5f * greater(exposureDays * cellsPerDay_, 1.0f);
    const Edge early = edgeAt(middle - half), late = edgeAt(middle + half);
    const float perCell = 0.5f / half, dip = (late.area - early.area) * perCell;
    return {dip, (late.dip - early.dip) * perCell * cellsPerDay_,
            dip - ((middle + half) * late.dip - (middle - half) * early.dip) * perCell};
  }

 private:
  static constexpr int kCells = 96;  // from mid-transit to last contact

  struct Edge {
    float area, dip;
  };

  EXOVET_SHARED Edge edgeAt(float place) const {
    const float distance = lesser(fabsf(place), static_cast<float>(kCells));
    const int cell = static_cast<int>(distance);
    return {copysignf(areaBefore_[cell] + dip_[cell] * (distance - cell), place), dip_[cell]};
  }

  float cellsPerDay_;
  float dip_[kCells + 1];
  float areaBefore_[kCells + 1];
};

// Multiplies the flux by the light that the transits leave.
void applyTransits(Span<const double> time, const Transit& transit, Span<float> flux);

}  // namespace exovet
