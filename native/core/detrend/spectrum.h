#pragma once

#include <functional>
#include <vector>

#include "core/detrend/segments.h"

namespace exovet {

// The power of binned residuals by frequency, summed over stretches of a few days, so that a signal whose phase
// wanders still gives one peak.
class Spectrum {
 public:
  // `residual` is by bin and `sigma`, which sets the clipping, by segment.
  Spectrum(const std::vector<Bin>& bins, const std::vector<Segment>& segments, const std::vector<float>& residual,
           const std::vector<float>& sigma);

  // The frequency, in cycles a day, of the highest peak that is allowed, or 0.
  double strongest(const std::function<bool(double)>& isAllowed) const;

  // The share of the variance beyond white noise that a sinusoid of this frequency explains.
  double shareAt(double cyclesPerDay) const;

 private:
  std::vector<double> power_;
  double whitePower_ = 0, excessPower_ = 0;
};

}  // namespace exovet
