// How well an eclipse of one shape fits a folded dip, whatever its depth and duration.
#pragma once

#include "core/transit/profile.h"

namespace exovet {

// A dip folded and binned about its middle. Flux is near 0 outside it, and weight is 1/variance.
struct BinnedDip {
  Span<const float> offsetDays, exposureDays, flux, weight;
  double periodDays;
  double depth, durationDays;  // of the best fit, as a start
  LimbDarkening limb;
};

struct ShapeFit {
  double radiusRatio, impact;
  double hidden;  // the share of the eclipsed star's light, at mid-eclipse
  double depth, durationDays;
  double logDepthError, logDurationError;
  double chiSquare;  // less that of a level line
  // The width of the likelihood in log depth times that in log duration; 0 where no dip of this shape fits.
  double volume;
};

ShapeFit fitShape(const BinnedDip& dip, double radiusRatio, double impact);

}  // namespace exovet
