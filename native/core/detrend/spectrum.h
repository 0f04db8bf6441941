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

  bool isSignificant(double cyclesPerDay) const;
  // Significant, and holding a good share of all the variance beyond white noise.
  bool isStrong(double cyclesPerDay) const;
  // Whether the power of this peak's family is spread over many harmonics, as a train of narrow dips spreads it.
  // Spots and pulsations keep nearly all of theirs in two.
  bool isTransitComb(double cyclesPerDay) const;

  double amplitudeAt(double cyclesPerDay) const;
  double whiteSigma() const;

 private:
  // Above the white level. A frequency past the sampling's limit is read where it is aliased to.
  double excessAt(double cyclesPerDay) const;

  std::vector<double> power_;
  double samplesPerDay_ = 0, stretches_ = 0, bins_ = 0;
  double whitePower_ = 0, excessPower_ = 0;
};

}  // namespace exovet
